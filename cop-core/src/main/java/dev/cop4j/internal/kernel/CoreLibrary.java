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

  /**
   * Whether this JVM gives C a copy of an array, as it does under -Xcheck:jni. Threads that write
   * to different parts of one array would then undo each other's work, so only one may run kernels.
   */
  public static boolean worksOnCopies() {
    return LIBRARY.loaded() && pinsCopy(new long[1]);
  }

  private static native boolean pinsCopy(long[] array);

  private static native long stamp();
}
