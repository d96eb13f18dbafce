package dev.cop4j.bench;

import dev.cop4j.CopProtocol;
import dev.cop4j.internal.ot.OtKind;
import dev.cop4j.linear.LinearCop;
import dev.cop4j.matrix.MatrixCop;
import dev.cop4j.network.NetworkCop;
import dev.cop4j.ot.Ot;
import dev.cop4j.psu.SetMethod;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The names that commands take, and the library objects that they stand for. */
public final class Catalog {
  public static final String AUTO = "auto";

  /** The matrix COP with the baseline's decomposition, which shows what its own one saves. */
  public static final String OUT_INSIDE = "matrix-out-inside";

  private static final int USUAL_BLOCK = 16;

  private Catalog() {}

  public static List<String> protocolNames() {
    return List.of(
        AUTO, "network", "matrix", "wprf", "paillier", "ms13", "gmr21", "cgp20", OUT_INSIDE);
  }

  public static List<String> otNames() {
    return Stream.concat(Stream.of(AUTO), Stream.of(OtKind.values()).map(OtKind::label)).toList();
  }

  /** Without a block size, a matrix protocol picks one for each job. */
  public static CopProtocol protocol(String name, OptionalInt block) {
    return switch (name) {
      case AUTO -> CopProtocol.fastestOf(NetworkCop.waksman(), protocol("matrix", block));
      case "network" -> withoutBlock(NetworkCop.waksman(), block);
      case "wprf" -> withoutBlock(LinearCop.weakPrf(), block);
      case "paillier" -> withoutBlock(LinearCop.paillier(), block);
      case "gmr21" -> withoutBlock(NetworkCop.gmr21(), block);
      case "ms13" -> withoutBlock(NetworkCop.ms13(), block);
      case "matrix" ->
          block.isEmpty() ? MatrixCop.halfTree() : MatrixCop.halfTree(block.getAsInt());
      case "cgp20" -> block.isEmpty() ? MatrixCop.cgp20() : MatrixCop.cgp20(block.getAsInt());
      case OUT_INSIDE ->
          MatrixCop.halfTree(block.orElse(USUAL_BLOCK), MatrixCop.Decomposition.OUT_INSIDE);
      default -> throw unknown("protocol", name, protocolNames());
    };
  }

  /** Whether {@link #protocol} takes a block size with this name. */
  public static boolean takesBlock(String name) {
    return List.of(AUTO, "matrix", "cgp20", OUT_INSIDE).contains(name);
  }

  private static CopProtocol withoutBlock(CopProtocol protocol, OptionalInt block) {
    if (block.isPresent()) {
      throw new IllegalArgumentException("the protocol " + protocol + " takes no block size");
    }
    return protocol;
  }

  public static Ot ot(String name) {
    if (name.equals(AUTO)) {
      return Ot.AUTO;
    }
    return Stream.of(OtKind.values())
        .filter(kind -> kind.label().equals(name))
        .findFirst()
        .orElseThrow(() -> unknown("OT", name, otNames()))
        .choice();
  }

  public static SetMethod setMethod(String name) {
    List<String> names = Stream.of(SetMethod.values()).map(SetMethod::toString).toList();
    return Stream.of(SetMethod.values())
        .filter(method -> method.toString().equals(name))
        .findFirst()
        .orElseThrow(() -> unknown("method", name, names));
  }

  static IllegalArgumentException unknown(String what, String name, List<String> names) {
    return new IllegalArgumentException(
        "there is no " + what + " '" + name + "'; choose from " + String.join(", ", names));
  }
}
