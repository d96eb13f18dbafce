package dev.cop4j.bench;

import dev.cop4j.ot.BaseOt;
import dev.cop4j.pq.PostQuantumOt;
import java.util.List;

/** The base OTs, by the names that flags and jobs use. */
public final class BaseOts {
  public static final String DEFAULT = BaseOt.p256().name();

  private static final List<BaseOt> ALL =
      List.of(BaseOt.p256(), PostQuantumOt.mlKem768(), PostQuantumOt.bike());

  private BaseOts() {}

  public static List<String> names() {
    return ALL.stream().map(BaseOt::name).toList();
  }

  /** Throws IllegalArgumentException, with the choices, if there is none of this name. */
  public static BaseOt named(String name) {
    return ALL.stream()
        .filter(ot -> ot.name().equals(name))
        .findFirst()
        .orElseThrow(() -> Catalog.unknown("base OT", name, names()));
  }
}
