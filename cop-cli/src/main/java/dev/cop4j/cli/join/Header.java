package dev.cop4j.cli.join;

import dev.cop4j.cli.table.TableReader;
import dev.cop4j.psu.internal.KeyText;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The names of a file's columns, which under --no-header are their numbers from 1. */
final class Header {
  private static final String ME = "me.";
  private static final String PEER = "peer.";

  private final TableReader reader;

  Header(TableReader reader) {
    this.reader = reader;
  }

  String name(int position) {
    return reader.header().isEmpty()
        ? String.valueOf(position + 1)
        : KeyText.trim(reader.header().get(position));
  }

  /** Returns a column's position, or throws the reader's error for a name unknown or repeated. */
  int position(String name) {
    int[] found = matches(name);
    return found.length == 1 ? found[0] : reader.column(name);
  }

  /**
   * Returns the column that an aggregate's name stands for, unless it is left to the peer.
   *
   * @param listed the only columns that a name without a prefix may stand for; null for all
   */
  OptionalInt own(String written, @Nullable Set<Integer> listed) {
    String name = comparable(written);
    if (name.startsWith(ME)) {
      return OptionalInt.of(position(name.substring(ME.length())));
    }
    if (name.startsWith(PEER) || matches(name).length == 0) {
      return OptionalInt.empty();
    }
    return IntStream.of(position(name)).filter(i -> listed == null || listed.contains(i)).findAny();
  }

  private int[] matches(String name) {
    return IntStream.range(0, reader.width())
        .filter(i -> comparable(name(i)).equals(comparable(name)))
        .toArray();
  }

  private static String comparable(String name) {
    return KeyText.fold(KeyText.trim(name));
  }
}
