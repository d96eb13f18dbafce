package dev.cop4j.cli.table;

import java.util.List;
import java.util.stream.Stream;

/** How a line splits into cells. */
record Syntax(String separator, char quote) {
  // No decoded text has two low surrogates in a row, or one at the start of a cell.
  private static final String NO_SEPARATOR = "\uDC01\uDC01";
  private static final char NO_QUOTE = '\uDC00';

  /** One cell a record, which may be quoted. */
  static final Syntax ONE_COLUMN = new Syntax(NO_SEPARATOR, '"');

  /** One cell a line, in which a quote means nothing. */
  static final Syntax VERBATIM = new Syntax(NO_SEPARATOR, NO_QUOTE);

  /** What a file may use without saying so. */
  static final List<Syntax> USUAL =
      Stream.of(",", ";", "\t", "|").map(Syntax::separatedBy).toList();

  static Syntax separatedBy(String separator) {
    return new Syntax(separator, '"');
  }

  /** Returns the value of --delimiter that stands for it. */
  String flagValue() {
    return separator.equals("\t") ? "tab" : "'" + separator + "'";
  }
}
