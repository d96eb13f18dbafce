package dev.cop4j.routing;

import dev.cop4j.internal.Workers;
import dev.cop4j.internal.kernel.Backend;
import dev.cop4j.internal.routing.Sorter;

/**
 * Sorts arrays of any length in place, into ascending signed order, by a bitonic network. No branch
 * and no address depends on a value.
 */
public final class ObliviousSort {
  private ObliviousSort() {}

  /** Sorts 32-bit values. */
  public static void sort(int[] values) {
    sortInterlaced(values, 1);
  }

  /** Sorts 64-bit values. */
  public static void sort(long[] values) {
    sortInterlaced(values, 1);
  }

  /**
   * Sorts several sequences at once: for each r below {@code ways}, the values at r, r + ways, r +
   * 2 ways and so on.
   *
   * @throws IllegalArgumentException if {@code ways} is no power of two
   */
  public static void sortInterlaced(int[] values, int ways) {
    sorter().sort(values, log(ways));
  }

  /** As {@link #sortInterlaced(int[], int)}, for 64-bit values. */
  public static void sortInterlaced(long[] values, int ways) {
    sorter().sort(values, log(ways));
  }

  private static int log(int ways) {
    if (ways < 1 || Integer.bitCount(ways) != 1) {
      throw new IllegalArgumentException("ways must be a power of two, not " + ways);
    }
    return Integer.numberOfTrailingZeros(ways);
  }

  private static Sorter sorter() {
    return new Sorter(Backend.fastest(), Workers.serial());
  }
}
