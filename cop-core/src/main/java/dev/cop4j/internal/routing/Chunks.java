package dev.cop4j.internal.routing;

import dev.cop4j.internal.Bits;
import dev.cop4j.internal.Workers;

/** Cuts long loops into short calls, with a checkpoint before each. */
final class Chunks {
  static final int SIZE = 1 << 16;

  interface Range {
    void run(int first, int count);
  }

  private Chunks() {}

  static void run(Workers workers, int items, Range range) {
    run(workers, items, SIZE, range);
  }

  static void run(Workers workers, int items, int size, Range range) {
    workers.forEach(
        Bits.ceilDiv(items, size),
        (worker, i) -> range.run(i * size, Math.min(size, items - i * size)));
  }

  /**
   * Returns workers for use inside a task of {@code team}, or for chunks that must run in order.
   */
  static Workers alone(Workers team) {
    return team.threads() == 1 ? team : new Workers(1, team::checkpoint);
  }
}
