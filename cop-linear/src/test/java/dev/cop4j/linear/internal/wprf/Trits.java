package dev.cop4j.linear.internal.wprf;

import static dev.cop4j.linear.internal.wprf.Slices.LANES;
import static dev.cop4j.linear.internal.wprf.Slices.SLICE;

import dev.cop4j.internal.Bits;
import java.util.SplittableRandom;

/** Slices, read and written a trit at a time. */
final class Trits {
  private Trits() {}

  static int get(long[] slices, int slice, int lane) {
    long at = (long) slice * SLICE * Long.SIZE + lane;
    return (int) (Bits.get(slices, at) + 2 * Bits.get(slices, at + LANES));
  }

  static long[] random(int count, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    long[] slices = new long[count * SLICE];
    for (int i = 0; i < count * LANES; i++) {
      int trit = random.nextInt(3);
      long at = (long) (i / LANES) * SLICE * Long.SIZE + i % LANES;
      Bits.write(slices, at, 1, trit & 1);
      Bits.write(slices, at + LANES, 1, trit >> 1);
    }
    return slices;
  }
}
