package dev.cop4j.cli.join;

import dev.cop4j.cli.common.BadInputException;
import dev.cop4j.join.BadRowException;
import dev.cop4j.join.Table;
import java.util.function.IntFunction;

/**
 * This party's table, and the words for where its rows came from.
 *
 * @param rowName gives such as "line 7" for a row that counts from 0
 */
record Source(String name, Table table, IntFunction<String> rowName) {
  static BadInputException error(String name, IntFunction<String> rowName, BadRowException e) {
    String cure = e.rows().size() > 1 ? "; remove one, or give --side many" : "";
    return new BadInputException(name + ", " + e.describe(rowName) + cure, e);
  }
}
