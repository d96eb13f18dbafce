package dev.cop4j.internal.kernel;

/** The control bits of a network with 2^levels positions. No branch or address depends on a bit. */
public interface ControlKernels {
  /** The positions that fill one word of every layer. */
  int GROUP = 128;

  static ControlKernels of(Backend backend) {
    return backend.choose(CoreLibrary::get, NativeControlKernels::new, JavaControlKernels::new);
  }

  /**
   * Moves the bits of some routed words, as {@link Subnetwork} describes them, to their places in
   * {@code bits}, which were zero. The positions are whole groups, or a whole network.
   */
  void pack(int[] words, int levels, long[] bits, int first, int count);
}
