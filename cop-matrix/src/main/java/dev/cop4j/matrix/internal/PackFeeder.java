package dev.cop4j.matrix.internal;

import dev.cop4j.internal.ot.KeySink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the batches of one OT stream into whole packs. It hands over all that a batch completes
 * before it returns, so both parties' messages line up however many threads each has.
 */
final class PackFeeder implements KeySink {
  /** Takes packs of one stage, which share no row. OT i's key is block {@code i - firstOt}. */
  interface Sink {
    void accept(List<Pack> packs, long[] keys, long firstOt) throws IOException;
  }

  private final Iterator<Pack> packs;
  private final int atOnce;
  private final Sink sink;
  private final List<Pack> ready = new ArrayList<>();
  private @Nullable Pack next;
  private long[] held = new long[0];
  private long firstHeld;

  PackFeeder(Iterator<Pack> packs, int atOnce, Sink sink) {
    this.packs = packs;
    this.atOnce = atOnce;
    this.sink = sink;
    this.next = packs.hasNext() ? packs.next() : null;
  }

  @Override
  public void accept(long first, int count, long[] keys) throws IOException {
    long end = first + count;
    if (held.length < 2 * (end - firstHeld)) {
      held = Arrays.copyOf(held, 3 * (int) (end - firstHeld));
    }
    System.arraycopy(keys, 0, held, 2 * (int) (first - firstHeld), 2 * count);
    while (next != null && next.firstOt() + next.ots() <= end) {
      Pack pack = next;
      if (ready.size() == atOnce
          || (!ready.isEmpty() && !ready.get(0).stage().equals(pack.stage()))) {
        flush();
      }
      ready.add(pack);
      next = packs.hasNext() ? packs.next() : null;
    }
    flush();
    long keepFrom = next == null ? end : next.firstOt();
    System.arraycopy(held, 2 * (int) (keepFrom - firstHeld), held, 0, 2 * (int) (end - keepFrom));
    firstHeld = keepFrom;
  }

  private void flush() throws IOException {
    if (!ready.isEmpty()) {
      sink.accept(ready, held, firstHeld);
      ready.clear();
    }
  }
}
