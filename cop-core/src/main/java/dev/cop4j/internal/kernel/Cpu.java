package dev.cop4j.internal.kernel;

import java.util.List;
import java.util.stream.IntStream;

/** The features of this CPU, read by a small library that runs on any x86-64. */
public final class Cpu {
  /** In the order of the bits that cpu.c returns. */
  private static final List<String> NAMES =
      List.of(
          "avx2",
          "aes",
          "pclmul",
          "bmi",
          "bmi2",
          "popcnt",
          "avx512f",
          "avx512bw",
          "avx512dq",
          "avx512vl",
          "avx512vbmi",
          "vaes",
          "vpclmulqdq");

  private static final List<String> AVX2 = NAMES.subList(0, 6);

  static final NativeLibrary PROBE = NativeLibrary.loadProbe();

  private Cpu() {}

  /** Returns the features that the kernels care for and this CPU has; none if that is unknown. */
  public static List<String> features() {
    int bits = PROBE.loaded() ? probe() : 0;
    return IntStream.range(0, NAMES.size())
        .filter(i -> (bits >> i & 1) != 0)
        .mapToObj(NAMES::get)
        .toList();
  }

  /** Returns the features that even the narrowest native build needs and this CPU lacks. */
  static List<String> missing() {
    List<String> present = features();
    return AVX2.stream().filter(name -> !present.contains(name)).toList();
  }

  /** Returns the widest build that runs here, unless {@code -Dcop4j.isa=avx2} holds it back. */
  static String instructionSet() {
    List<String> present = features();
    if (!present.contains("vaes") || "avx2".equals(System.getProperty("cop4j.isa"))) {
      return "avx2";
    }
    return present.equals(NAMES) ? "avx512" : "avx2-vaes";
  }

  private static native int probe();
}
