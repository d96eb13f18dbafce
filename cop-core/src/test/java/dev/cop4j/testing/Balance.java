package dev.cop4j.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Tests that what a party sees in one run favours no bit and no order. */
public final class Balance {
  /** The length of list that {@link #assertUnordered} reads. */
  public static final int PLACES = 4 * Uniformity.SAMPLES;

  private Balance() {}

  /** Tests the order of distinct values within each four places. */
  public static void assertUnordered(int[] values) {
    assertThat(values.length).isGreaterThanOrEqualTo(PLACES);
    AtomicInteger next = new AtomicInteger();
    double chiSquare =
        Uniformity.chiSquare(
            Uniformity.SAMPLES,
            () -> {
              int[] four = Arrays.copyOfRange(values, next.get(), next.addAndGet(4));
              return IntStream.of(four)
                  .mapToLong(x -> IntStream.of(four).filter(y -> y < x).count())
                  .toArray();
            });
    assertThat(chiSquare).isLessThan(Uniformity.LIMIT);
  }

  /** Tests each of the low bits of the values. */
  public static void assertBalanced(long[] values, int bits) {
    for (int bit = 0; bit < bits; bit++) {
      long mask = 1L << bit;
      assertHalf(LongStream.of(values).filter(x -> (x & mask) != 0).count(), values.length);
    }
  }

  /** Tests that so many ones among so many bits are within five standard deviations of half. */
  public static void assertHalf(long ones, int bits) {
    assertThat((double) ones).isCloseTo(bits / 2.0, within(2.5 * Math.sqrt(bits)));
  }
}
