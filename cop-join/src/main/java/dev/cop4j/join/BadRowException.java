package dev.cop4j.join;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A row of this party's table cannot be used: a cell does not fit its column, or a key is repeated
 * where keys must be unique. The message names rows, from 0, and never what they hold.
 */
public final class BadRowException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  private final int[] rows;
  private final String reason;

  BadRowException(String reason, int... rows) {
    super(describe(rows, row -> "row " + row, reason));
    this.rows = rows;
    this.reason = reason;
  }

  static BadRowException inCell(int row, String column, @Nullable String reason) {
    return new BadRowException("in the column '" + column + "', " + reason, row);
  }

  /** Returns the rows at fault, from 0: one, or the two that have the same key. */
  public List<Integer> rows() {
    return Arrays.stream(rows).boxed().toList();
  }

  /** Returns the message with other names for the rows, such as the lines of a file. */
  public String describe(IntFunction<String> rowName) {
    return describe(rows, rowName, reason);
  }

  private static String describe(int[] rows, IntFunction<String> rowName, String reason) {
    return Arrays.stream(rows).mapToObj(rowName).collect(Collectors.joining(" and ", "", ": "))
        + reason;
  }
}
