package dev.cop4j.internal.ot;

import dev.cop4j.internal.Bits;
import java.io.IOException;
import java.util.Arrays;

/** How one stream of OTs is cut into batches. Both parties cut it alike. */
final class Batches {
  private final long total;
  private final int full;
  private final int window;

  Batches(long total, Pace pace) {
    this.total = total;
    this.full = pace.batch();
    this.window = pace.window();
  }

  long count() {
    return Bits.ceilDiv(total, full);
  }

  long first(long batch) {
    return batch * full;
  }

  int size(long batch) {
    return (int) Math.min(full, total - first(batch));
  }

  /** Returns room for the keys of a batch, rounded up to whole chunks. */
  long[] newKeys() {
    return new long[2 * capacity()];
  }

  /** Returns room for one bit for each of those keys. */
  long[] newBits() {
    return new long[capacity() / Long.SIZE];
  }

  private int capacity() {
    return Bits.ceilDiv(size(0), Pace.CHUNK) * Pace.CHUNK;
  }

  /**
   * Passes each batch to {@code start}, and a window later, with the same array, to {@code finish}.
   */
  void runAhead(KeySink start, KeySink finish) throws IOException {
    int depth = (int) Math.min(window, count());
    long[][] ring = new long[depth][];
    Arrays.setAll(ring, i -> newKeys());
    for (long step = 0; step < count() + depth; step++) {
      long[] keys = ring[(int) (step % depth)];
      if (step >= depth) {
        finish.accept(first(step - depth), size(step - depth), keys);
      }
      if (step < count()) {
        start.accept(first(step), size(step), keys);
      }
    }
  }
}
