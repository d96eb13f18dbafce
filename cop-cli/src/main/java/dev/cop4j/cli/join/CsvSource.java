package dev.cop4j.cli.join;

import dev.cop4j.cli.common.BadInputException;
import dev.cop4j.cli.common.Console;
import dev.cop4j.cli.table.ColumnNames;
import dev.cop4j.cli.table.Decimals;
import dev.cop4j.cli.table.Row;
import dev.cop4j.cli.table.TableReader;
import dev.cop4j.join.BadRowException;
import dev.cop4j.join.Column;
import dev.cop4j.join.Table;
import dev.cop4j.psu.internal.KeyText;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the columns of a file that a query names. They are read as text, with an empty cell as
 * NULL, and those that are to be numbers are converted once all their cells have been seen.
 */
final class CsvSource {
  /** A number that loses nothing by becoming one, unlike a zip code or a phone number. */
  private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,17})([.,]\\d+)?");

  private static final int MAX_LABELS_COMPARED = 1 << 16;

  private static final String ME = "me.";
  private static final String PEER = "peer.";

  private enum Kind {
    TEXT,
    NUMBER,
    NUMBER_IF_PLAIN
  }

  private final Path path;
  private final CsvOptions options;
  private final Console console;
  private long[] lines = new long[1024];

  private CsvSource(Path path, CsvOptions options, Console console) {
    this.path = path;
    this.options = options;
    this.console = console;
  }

  /** Reads a file. For shares, where types matter, columns of plain numbers become numbers. */
  static Source read(
      Path path, QueryOptions query, CsvOptions options, boolean forShares, Console console)
      throws IOException {
    CsvSource source = new CsvSource(path, options, console);
    try (TableReader reader =
        TableReader.open(path, options.format, TableReader.Form.NAMED_COLUMNS)) {
      ColumnNames header = new ColumnNames(path, reader);
      Map<Integer, Kind> kinds = source.kinds(header, query, forShares && !query.aggregates());
      Table texts = source.texts(reader, header, List.copyOf(kinds.keySet()));
      reader.notes().forEach(console::warn);
      Table table = source.typed(texts, List.copyOf(kinds.values()));
      source.checkGroups(table, header, query, List.copyOf(kinds.keySet()));
      return new Source(path.toString(), table, source::line);
    } catch (BadRowException e) {
      throw Source.error(path.toString(), source::line, e);
    }
  }

  private String line(int row) {
    return "line " + lines[row];
  }

  /** Returns the position and kind of each column to read. */
  private Map<Integer, Kind> kinds(ColumnNames header, QueryOptions query, boolean infer) {
    List<Integer> key = query.key.stream().map(header::position).toList();
    Map<Integer, Kind> kinds = new LinkedHashMap<>();
    query.columns.forEach(
        name -> kinds.put(header.position(name), infer ? Kind.NUMBER_IF_PLAIN : Kind.TEXT));
    key.forEach(position -> kinds.put(position, Kind.TEXT));
    Set<Integer> listed = query.columns.isEmpty() ? null : Set.copyOf(kinds.keySet());
    query.groups.forEach(name -> own(header, name, listed).ifPresent(i -> kinds.put(i, Kind.TEXT)));
    options.text.forEach(name -> kinds.replace(header.position(name), Kind.TEXT));
    options.numbers.forEach(name -> kinds.replace(header.position(name), Kind.NUMBER));
    query.sums.forEach(name -> own(header, name, listed).ifPresent(i -> kinds.put(i, Kind.NUMBER)));
    for (int position : key) {
      if (kinds.get(position) == Kind.NUMBER) {
        throw new BadInputException(
            "the key '"
                + header.name(position)
                + "' is text, so it cannot be named by --sum or --numbers");
      }
    }
    return kinds;
  }

  /**
   * Returns the column that an aggregate's name stands for, unless it is left to the peer.
   *
   * @param listed the only columns that a name without a prefix may stand for; null for all
   */
  private static OptionalInt own(
      ColumnNames header, String written, @Nullable Set<Integer> listed) {
    String name = KeyText.comparableName(written);
    if (name.startsWith(ME)) {
      return OptionalInt.of(header.position(name.substring(ME.length())));
    }
    if (name.startsWith(PEER) || !header.has(name)) {
      return OptionalInt.empty();
    }
    int position = header.position(name);
    return listed == null || listed.contains(position)
        ? OptionalInt.of(position)
        : OptionalInt.empty();
  }

  private Table texts(TableReader reader, ColumnNames header, List<Integer> positions) {
    Table.Builder table =
        Table.builder(positions.stream().map(i -> Column.text(header.name(i))).toList());
    @Nullable Object[] cells = new Object[positions.size()];
    int count = 0;
    for (Row row = reader.next(); row != null; row = reader.next()) {
      if (count == lines.length) {
        lines = Arrays.copyOf(lines, 2 * count);
      }
      lines[count++] = row.line();
      for (int i = 0; i < cells.length; i++) {
        String cell = row.cell(positions.get(i));
        cells[i] = cell.isEmpty() ? null : cell;
      }
      table.add(cells);
    }
    return table.build();
  }

  /** Warns of labels that a person would take for one, as each makes a group of its own. */
  private void checkGroups(
      Table table, ColumnNames header, QueryOptions query, List<Integer> positions) {
    // Keys are grouped in their compared form.
    Set<Integer> exact = new HashSet<>(positions);
    query.key.forEach(name -> exact.remove(header.position(name)));
    for (String name : query.groups) {
      int position = own(header, name, exact).orElse(-1);
      if (exact.contains(position)) {
        checkLabels(table, positions.indexOf(position));
      }
    }
  }

  private void checkLabels(Table table, int column) {
    Map<String, Integer> firstRows = new HashMap<>();
    Set<String> seen = new HashSet<>();
    for (int row = 0; row < table.size() && seen.size() < MAX_LABELS_COMPARED; row++) {
      if (table.get(row, column) instanceof String label && seen.add(label)) {
        Integer other = firstRows.putIfAbsent(KeyText.comparableName(label), row);
        if (other != null) {
          warn(
              table,
              column,
              line(other)
                  + " and "
                  + line(row)
                  + " differ only in case, spaces or Unicode form, and make separate groups");
          return;
        }
      }
    }
  }

  private Table typed(Table texts, List<Kind> kinds) {
    List<Column> columns = new ArrayList<>(texts.columns());
    Map<Integer, Decimals> numbers = new LinkedHashMap<>();
    for (int i = 0; i < kinds.size(); i++) {
      if (kinds.get(i) == Kind.NUMBER
          || (kinds.get(i) == Kind.NUMBER_IF_PLAIN && hasPlainNumbers(texts, i))) {
        Decimals decimals = new Decimals(options.mark);
        columns.set(i, survey(texts, i, decimals));
        numbers.put(i, decimals);
      }
    }
    if (numbers.isEmpty()) {
      return texts;
    }
    Table.Builder table = Table.builder(columns);
    for (int row = 0; row < texts.size(); row++) {
      @Nullable Object[] cells = texts.row(row).toArray();
      for (Map.Entry<Integer, Decimals> number : numbers.entrySet()) {
        cells[number.getKey()] = value(texts, row, number.getKey(), number.getValue());
      }
      table.add(cells);
    }
    return table.build();
  }

  private boolean hasPlainNumbers(Table texts, int column) {
    int numbers = 0;
    int other = -1;
    for (int row = 0; row < texts.size(); row++) {
      String cell = cell(texts, row, column).strip();
      if (PLAIN_NUMBER.matcher(cell).matches()) {
        numbers++;
      } else if (!cell.isEmpty() && other < 0) {
        other = row;
      }
    }
    if (other >= 0 && numbers > 0) {
      warn(
          texts,
          column,
          "it is shared as text, since "
              + line(other)
              + " has no plain number; --numbers or --text settles its type");
    }
    return numbers > 0 && other < 0;
  }

  /** Returns the type that holds all of a column's numbers. */
  private Column survey(Table texts, int column, Decimals decimals) {
    for (int row = 0; row < texts.size(); row++) {
      decimals.see(cell(texts, row, column));
    }
    int scale = 0;
    for (int row = 0; row < texts.size(); row++) {
      BigDecimal value = value(texts, row, column, decimals);
      scale = Math.max(scale, value == null ? 0 : Math.min(Column.MAX_SCALE, value.scale()));
    }
    decimals.warning().ifPresent(warning -> warn(texts, column, warning));
    String name = texts.columns().get(column).name();
    return scale == 0 ? Column.integer(name) : Column.decimal(name, scale);
  }

  private @Nullable BigDecimal value(Table texts, int row, int column, Decimals decimals) {
    try {
      return decimals.value(cell(texts, row, column));
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          path + ", " + line(row) + ": " + in(texts, column) + e.getMessage(), e);
    }
  }

  private static String cell(Table texts, int row, int column) {
    return Objects.toString(texts.get(row, column), "");
  }

  private void warn(Table texts, int column, String warning) {
    console.warn(path + ": " + in(texts, column) + warning);
  }

  private static String in(Table texts, int column) {
    return "in the column '" + texts.columns().get(column).name() + "', ";
  }
}
