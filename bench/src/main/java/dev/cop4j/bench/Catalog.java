package dev.cop4j.bench;

import dev.cop4j.CopProtocol;
import dev.cop4j.internal.ot.OtKind;
import dev.cop4j.network.NetworkCop;
import dev.cop4j.ot.Ot;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The names that commands take, and the library objects that they stand for. */
public final class Catalog {
  public static final String AUTO = "auto";

  private Catalog() {}

  public static List<String> protocolNames() {
    return List.of(AUTO, "network", "gmr21", "ms13");
  }

  public static List<String> otNames() {
    return Stream.concat(Stream.of(AUTO), Stream.of(OtKind.values()).map(OtKind::label)).toList();
  }

  public static CopProtocol protocol(String name, OptionalInt block) {
    CopProtocol protocol =
        switch (name) {
          case AUTO, "network" -> NetworkCop.waksman();
          case "gmr21" -> NetworkCop.gmr21();
          case "ms13" -> NetworkCop.ms13();
          default -> throw unknown("protocol", name, protocolNames());
        };
    if (block.isPresent()) {
      throw new IllegalArgumentException("the protocol " + name + " takes no block size");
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

  private static IllegalArgumentException unknown(String what, String name, List<String> names) {
    return new IllegalArgumentException(
        "there is no " + what + " '" + name + "'; choose from " + String.join(", ", names));
  }
}
