package dev.cop4j.internal.kernel;

import static java.util.Objects.checkFromIndexSize;

/** The checks that stand before every native call, since C makes none. */
public final class Bounds {
  private Bounds() {}

  /** Checks that {@code count} items of {@code width} words each lie from word {@code at} on. */
  public static void check(long[] array, long at, long count, long width) {
    check(array.length, at, count, width);
  }

  /** Checks that {@code count} items of {@code width} units each lie within {@code length}. */
  public static void check(long length, long at, long count, long width) {
    if (count < 0 || width < 0) {
      throw new IndexOutOfBoundsException("negative size");
    }
    checkFromIndexSize(at, Math.multiplyExact(count, width), length);
  }

  public static void require(boolean condition, String what) {
    if (!condition) {
      throw new IllegalArgumentException(what);
    }
  }
}
