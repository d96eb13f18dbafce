package dev.cop4j.internal.ot;

import dev.cop4j.ot.Ot;
import java.util.List;
import java.util.stream.Stream;

/** The OT extensions. */
public enum OtKind {
  IKNP("iknp", Ot.IKNP, 1),
  SOFTSPOKEN_2("softspoken-2", Ot.SOFTSPOKEN_2, 2),
  SOFTSPOKEN_4("softspoken", Ot.SOFTSPOKEN_4, 4),
  SOFTSPOKEN_8("softspoken-8", Ot.SOFTSPOKEN_8, 8);

  private final String label;
  private final Ot choice;

  /** SoftSpokenOT's parameter. */
  final int k;

  OtKind(String label, Ot choice, int k) {
    this.label = label;
    this.choice = choice;
    this.k = k;
  }

  /** Returns the extensions that a user's choice allows. */
  public static List<OtKind> choices(Ot ot) {
    return Stream.of(values()).filter(kind -> ot == Ot.AUTO || ot == kind.choice).toList();
  }

  /** Returns the name on the wire and on the command line. */
  public String label() {
    return label;
  }

  public Ot choice() {
    return choice;
  }
}
