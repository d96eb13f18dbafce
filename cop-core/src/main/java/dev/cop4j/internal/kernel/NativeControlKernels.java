package dev.cop4j.internal.kernel;

/** {@link ControlKernels} in control.c. */
final class NativeControlKernels implements ControlKernels {
  private final ControlKernels small = new JavaControlKernels();

  @Override
  public void pack(int[] words, int levels, long[] bits, int first, int count) {
    checkNetwork(levels, bits);
    if (1 << levels < GROUP) {
      small.pack(words, levels, bits, first, count);
      return;
    }
    Bounds.check(Math.min(words.length, 1 << levels), first, count, 1);
    Bounds.require((first | count) % GROUP == 0, "not whole groups");
    packWords(words, levels, bits, first, count);
  }

  private static void checkNetwork(int levels, long[] bits) {
    Bounds.require(levels >= 1 && levels <= Subnetwork.MAX_LEVELS, "no such network");
    Bounds.check((long) bits.length * Long.SIZE, 0, 2L * levels - 1, 1L << (levels - 1));
  }

  private static native void packWords(int[] words, int levels, long[] bits, int first, int count);
}
