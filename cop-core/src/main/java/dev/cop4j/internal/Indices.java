package dev.cop4j.internal;

import java.util.Arrays;

/** Lists of row numbers. Except in {@link #equal}, the order of memory accesses shows them. */
public final class Indices {
  private Indices() {}

  public static int[] identity(int n) {
    int[] indices = new int[n];
    Arrays.setAll(indices, i -> i);
    return indices;
  }

  public static int[] invert(int[] pi) {
    int[] inverse = new int[pi.length];
    for (int i = 0; i < pi.length; i++) {
      inverse[pi[i]] = i;
    }
    return inverse;
  }

  /** Returns the list of {@code values[indices[i]]}. */
  public static int[] gather(int[] values, int[] indices) {
    int[] gathered = new int[indices.length];
    for (int i = 0; i < indices.length; i++) {
      gathered[i] = values[indices[i]];
    }
    return gathered;
  }

  /**
   * Returns the first entry that is a repeat, or not one of {@code range} values from {@code base};
   * or -1.
   */
  public static int firstFault(int[] indices, int base, int range) {
    long[] seen = new long[Bits.ceilDiv(range, Long.SIZE)];
    for (int i = 0; i < indices.length; i++) {
      int index = indices[i] - base;
      if (index < 0 || index >= range || Bits.get(seen, index) != 0) {
        return i;
      }
      seen[index >>> 6] |= 1L << index;
    }
    return -1;
  }

  /** Compares two lists in a time that depends on their lengths alone. */
  public static boolean equal(int[] x, int[] y) {
    int difference = x.length ^ y.length;
    for (int i = 0; i < Math.min(x.length, y.length); i++) {
      difference |= x[i] ^ y[i];
    }
    return difference == 0;
  }
}
