package dev.cop4j.internal.ot;

import dev.cop4j.internal.Bits;
import dev.cop4j.internal.kernel.ExtensionKernels;
import java.io.IOException;
import java.util.Arrays;

/** How one stream of OTs is cut into batches. Both parties cut it alike. */
final class Batches {
  private final long total;
  private final int full;
  private final int window;

  Batches(long total, int multiple, Pace pace) {
    // A batch of whole tiles wastes no OT. For a multiple that is too large for that, few go to
    // waste.
    int tile = ExtensionKernels.TILE;
    long both = (long) multiple * tile / Math.min(tile, Integer.lowestOneBit(multiple));
    int unit = both <= Pace.CHUNK ? (int) both : multiple;
    this.total = total;
    this.full = pace.batch() / unit * unit;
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

  /** Returns room for the keys of a batch, rounded up to whole tiles. */
  long[] newKeys() {
    return new long[2 * capacity()];
  }

  /** Returns room for one bit for each of those keys. */
  long[] newBits() {
    return new long[capacity() / Long.SIZE];
  }

  private int capacity() {
    return Bits.ceilDiv(size(0), ExtensionKernels.TILE) * ExtensionKernels.TILE;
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
