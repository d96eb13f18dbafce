package dev.cop4j.internal.kernel;

/** The native library of cop-core. */
public final class CoreLibrary {
  static final NativeLibrary LIBRARY =
      NativeLibrary.load(
          CoreLibrary.class, "cop-core", System::load, CoreLibrary::stamp, CoreLibrary::selfTest);

  private CoreLibrary() {}

  public static NativeLibrary get() {
    return LIBRARY;
  }

  /** AES-128 of the zero block under the zero key, from the GCM specification's first test. */
  private static boolean selfTest() {
    long[] block = new long[2];
    new NativeAesKernels().stream(Block.ZERO, 0, block, 0, 1);
    return block[0] == 0x3b2c8aefd44be966L && block[1] == 0x2e2b34ca59fa4c88L;
  }

  private static native long stamp();
}
