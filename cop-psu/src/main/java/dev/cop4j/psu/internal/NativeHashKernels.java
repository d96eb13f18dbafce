package dev.cop4j.psu.internal;

import dev.cop4j.internal.kernel.Block;
import dev.cop4j.internal.kernel.Bounds;
import dev.cop4j.internal.kernel.NativeLibrary;
import java.util.Arrays;

/** {@link HashKernels} in blake3.c. It loads this module's library. */
final class NativeHashKernels implements HashKernels {
  static final NativeLibrary LIBRARY =
      NativeLibrary.load(
          NativeHashKernels.class,
          "cop-psu",
          System::load,
          NativeHashKernels::stamp,
          NativeHashKernels::selfTest);

  @Override
  public void hash(
      Block salt, long[] labels, long[] rows, int count, long[] out, int at, int words) {
    Bounds.check(labels, 0, count, 2);
    Bounds.check(rows, 0, count, ROW_WORDS);
    Bounds.check(out, at, count, words);
    blake3(salt.lo(), salt.hi(), labels, rows, count, out, at, words);
  }

  private static boolean selfTest() {
    long[] row = {1, 2, 3, 4, 5, 6, 7, 8};
    long[] inC = new long[ROW_WORDS];
    long[] inJava = new long[ROW_WORDS];
    blake3(9, 10, row, row, 1, inC, 0, ROW_WORDS);
    new JavaHashKernels().hash(new Block(9, 10), row, row, 1, inJava, 0, ROW_WORDS);
    return Arrays.equals(inC, inJava);
  }

  private static native long stamp();

  private static native void blake3(
      long saltLo,
      long saltHi,
      long[] labels,
      long[] rows,
      int count,
      long[] out,
      int at,
      int words);
}
