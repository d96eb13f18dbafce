package dev.cop4j.internal.cop;

import dev.cop4j.internal.ot.OtKind;
import java.util.List;

/** The OT extensions on which a protocol runs. */
public enum OtUse {
  ANY,
  SILENT,
  /**
   * It needs none. Its plan still names one, for the other steps of an operation such as a join.
   */
  NONE;

  /** Returns the extensions, of those that the parties accept, that make a plan of their own. */
  public List<OtKind> among(List<OtKind> accepted) {
    return switch (this) {
      case ANY -> accepted;
      case SILENT -> accepted.stream().filter(kind -> kind == OtKind.SILENT).toList();
      case NONE -> accepted.stream().sorted().limit(1).toList();
    };
  }
}
