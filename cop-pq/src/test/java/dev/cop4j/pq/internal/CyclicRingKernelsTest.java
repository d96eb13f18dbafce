package dev.cop4j.pq.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cop4j.testing.Natives;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CyclicRingKernelsTest {
  @BeforeAll
  static void load() {
    Natives.assume(Bike.library());
  }

  /** Every block size that Drucker, Gueron and Kostic list, and some with the smallest products. */
  @ParameterizedTest
  @ValueSource(
      ints = {
        3, 5, 269, 523, 773, 1061, 12323, 11779, 12347, 11789, 11821, 11933, 12149, 12157, 25603,
        24659, 24677, 24733, 24821, 25453, 24547, 24533, 24509, 32749, 32771, 40973, 41051, 41077,
        40709, 40597, 40763, 40637, 40829
      })
  void anElementOfOddWeightTimesItsInverseIsOne(int r) {
    CyclicRing ring = new CyclicRing(r);
    Random random = new Random(r);
    for (int i = 0; i < 5; i++) {
      // With all r bits set it would be no unit.
      BigInteger any = new BigInteger(r, random).clearBit(1);
      long[] a = element(ring, any.bitCount() % 2 == 1 ? any : any.flipBit(0));
      assertThat(ring.multiply(a, ring.invert(a))).isEqualTo(element(ring, BigInteger.ONE));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 63, 65, 255, 257, 767, 1023, 1025, 1601, 2559, 12323, 24821})
  void aProductIsTheSumOfRotations(int r) {
    CyclicRing ring = new CyclicRing(r);
    Random random = new Random(r);
    BigInteger ones = BigInteger.ONE.shiftLeft(r).subtract(BigInteger.ONE);
    BigInteger a = new BigInteger(r, random).setBit(r - 1);
    BigInteger b = new BigInteger(r, random).setBit(r - 1);
    BigInteger sum = BigInteger.ZERO;
    for (int i = 0; i < r; i++) {
      if (a.testBit(i)) {
        sum = sum.xor(b.shiftLeft(i));
      }
    }
    assertThat(ring.multiply(element(ring, a), element(ring, b)))
        .isEqualTo(element(ring, sum.and(ones).xor(sum.shiftRight(r))));
  }

  @Test
  void aShortArrayOrAnUnfitSizeNeverReachesC() {
    CyclicRing ring = new CyclicRing(269);
    long[] cut = new long[7];
    assertThatThrownBy(() -> ring.invert(cut)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> ring.multiply(ring.zero(), cut))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> new CyclicRing(65537)).hasMessageContaining("block size");
  }

  private static long[] element(CyclicRing ring, BigInteger bits) {
    long[] words = ring.zero();
    Arrays.setAll(words, i -> bits.shiftRight(Long.SIZE * i).longValue());
    return words;
  }
}
