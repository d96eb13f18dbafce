package dev.cop4j.internal.kernel;

final class JavaControlKernels implements ControlKernels {
  @Override
  public void pack(int[] words, int levels, long[] bits, int first, int count) {
    long slots = 1L << (levels - 1);
    int run = Math.min(Long.SIZE, count / 2);
    for (int k = 0; k < levels; k++) {
      int gap = 1 << k;
      for (int slot = first / 2; slot < (first + count) / 2; slot += run) {
        long early = 0;
        long late = 0;
        for (int i = 0; i < run; i++) {
          int lower = slot + i + ((slot + i) & -gap);
          early |= (words[lower] >>> k & 1L) << i;
          late |= (words[lower + gap] >>> k & 1L) << i;
        }
        long earlyAt = k * slots + slot;
        long lateAt = (2 * levels - 2 - k) * slots + slot;
        bits[(int) (earlyAt >>> 6)] |= early << earlyAt;
        bits[(int) (lateAt >>> 6)] |= late << lateAt;
      }
    }
  }
}
