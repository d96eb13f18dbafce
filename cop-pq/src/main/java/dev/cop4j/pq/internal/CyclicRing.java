package dev.cop4j.pq.internal;

import dev.cop4j.internal.Bits;
import dev.cop4j.internal.kernel.Bounds;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The ring F_2[x] / (x^r - 1), in cyclic.c, once {@link Bike#library} has loaded. An element is the
 * words of whole 256-bit vectors, with zeros from bit r on.
 */
final class CyclicRing {
  private final int r;

  CyclicRing(int r) {
    Bounds.require(r > 2 && r < 1 << 16 && r % 2 == 1, "the block size must be odd, 3 to 65535");
    this.r = r;
  }

  long[] zero() {
    return new long[words()];
  }

  /** Reads the element with which these bytes start. It keeps the spare bits of the last one. */
  long[] fromBytes(byte[] bytes) {
    long[] element = zero();
    Bits.fromBytes(ByteBuffer.wrap(bytes), Bits.ceilDiv(r, Byte.SIZE), element, 0);
    return element;
  }

  byte[] toBytes(long[] element) {
    return Arrays.copyOf(Bits.toBytes(element), Bits.ceilDiv(r, Byte.SIZE));
  }

  long[] add(long[] a, long[] b) {
    long[] sum = zero();
    Arrays.setAll(sum, i -> a[i] ^ b[i]);
    return sum;
  }

  long[] multiply(long[] a, long[] b) {
    long[] product = zero();
    multiply(r, product, checked(a), checked(b));
    return product;
  }

  private static native void multiply(int r, long[] out, long[] a, long[] b);

  /** Inverts a unit, if r is prime. */
  long[] invert(long[] a) {
    long[] inverse = zero();
    invert(r, inverse, checked(a));
    return inverse;
  }

  private static native void invert(int r, long[] out, long[] a);

  private long[] checked(long[] element) {
    Bounds.check(element, 0, words(), 1);
    return element;
  }

  private int words() {
    return 4 * (r / 256 + 1);
  }
}
