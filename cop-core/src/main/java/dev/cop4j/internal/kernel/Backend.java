package dev.cop4j.internal.kernel;

import java.util.function.Supplier;

/** Which twin of each kernel runs. The two give equal output. */
public enum Backend {
  JAVA,
  NATIVE;

  /** Returns the native back end if it loads here, and otherwise the Java one. */
  public static Backend fastest() {
    return CoreLibrary.LIBRARY.loaded() ? NATIVE : JAVA;
  }

  /** Picks the twin for this back end. A library that failed to load leaves the Java one. */
  public <T> T choose(Supplier<NativeLibrary> library, Supplier<T> inC, Supplier<T> inJava) {
    return this == NATIVE && library.get().loaded() ? inC.get() : inJava.get();
  }
}
