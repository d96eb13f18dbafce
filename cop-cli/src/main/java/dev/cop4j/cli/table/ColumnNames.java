package dev.cop4j.cli.table;

import dev.cop4j.cli.common.BadInputException;
import dev.cop4j.psu.internal.KeyText;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** The names of a file's columns, which under --no-header are their numbers from 1. */
public record ColumnNames(Path path, TableReader reader) {
  public String name(int position) {
    return reader.header().isEmpty()
        ? String.valueOf(position + 1)
        : KeyText.trim(reader.header().get(position));
  }

  public boolean has(String name) {
    return matches(name).length > 0;
  }

  /** Returns a column's position, or throws if its name is unknown or repeated. */
  public int position(String name) {
    int[] found = matches(name);
    if (found.length == 1) {
      return found[0];
    }
    if (reader.header().isEmpty() && name.matches("[1-9]\\d*")) {
      throw new BadInputException(
          path + " has no column " + name + "; the last is " + reader.width());
    }
    return reader.column(name);
  }

  private int[] matches(String name) {
    String wanted = KeyText.comparableName(name);
    return IntStream.range(0, reader.width())
        .filter(i -> KeyText.comparableName(name(i)).equals(wanted))
        .toArray();
  }
}
