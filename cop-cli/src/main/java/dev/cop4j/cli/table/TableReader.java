package dev.cop4j.cli.table;

import dev.cop4j.cli.common.BadInputException;
import dev.cop4j.psu.internal.KeyText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one reader of tables and plain lists. It works out a file's form from its first rows, and
 * then streams them all, each with {@link #width} cells that are exactly as the file has them.
 */
public final class TableReader implements AutoCloseable {
  public static final int MAX_CELL_BYTES = 1 << 20;

  private static final Pattern SEPARATOR_LINE =
      Pattern.compile("(?i)\"?sep=([^\"\r\n])\"?[,;\t|]*(?:[\r\n]|$)");

  /** How spreadsheets label a last row of sums. */
  private static final Pattern TOTALS =
      Pattern.compile("(?i)(grand )?totals?:?|sum:?|summe:?|gesamt(ergebnis)?:?|totale:?|totaal:?");

  /** What the command needs the file to be. */
  public enum Form {
    /** A table or a list, with a header if its first row looks like one. */
    ANY,
    /**
     * The same, but a first row that might be either is refused, as nothing would expose a wrong
     * guess.
     */
    ANY_BEYOND_DOUBT,
    /** A table with a header, since the user has named columns. */
    NAMED_COLUMNS,
    /** One item a line. What looks like a table or a header is refused, and --key suggested. */
    PLAIN_LIST
  }

  private final TextFile file;
  private final TableOptions options;
  private final RowParser parser;
  private final List<String> header;
  private final int width;
  private final long firstLine;
  private final List<String> notes = new ArrayList<>();
  private final List<Row> firstRows;
  private @Nullable Row pending;
  private @Nullable Row latest;
  private long emptyRows;

  public static TableReader open(Path path, TableOptions options, Form form) throws IOException {
    TextFile file = TextFile.open(path, options.encoding);
    try {
      return new TableReader(file, options, form);
    } catch (IOException e) {
      file.close();
      throw TextFile.unreadable(path, e);
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private TableReader(TextFile file, TableOptions options, Form form) throws IOException {
    this.file = file;
    this.options = options;
    int skip = Objects.requireNonNullElse(options.skipLines, 0);
    if (skip < 0) {
      throw new BadInputException("--skip-lines takes 0 or more, not " + skip);
    }
    Optional<Syntax> stated = options.syntax();
    Matcher separatorLine = SEPARATOR_LINE.matcher(file.peek(1024));
    if (separatorLine.lookingAt()) {
      stated = stated.or(() -> Optional.of(Syntax.separatedBy(separatorLine.group(1))));
      skip = Math.max(skip, 1);
    }
    if (form == Form.PLAIN_LIST && Boolean.FALSE.equals(options.header)) {
      stated = Optional.of(stated.filter(Syntax.VERBATIM::equals).orElse(Syntax.ONE_COLUMN));
    }
    for (int line = 0; line < skip; line++) {
      if (file.reader().readLine() == null) {
        throw new BadInputException(file.path() + " has fewer lines than --skip-lines " + skip);
      }
    }

    String head = Sample.head(file);
    Sample sample =
        stated.isPresent()
            ? Sample.of(file, head, stated.get(), skip)
            : Sample.ofLikeliest(file, head, skip);
    firstRows = sample.rows();
    int top =
        options.skipLines != null || Boolean.FALSE.equals(options.header) ? 0 : sample.titleRows();
    boolean hasHeader = !sample.rows().isEmpty() && hasHeader(sample, top, form);

    parser = new RowParser(file, file.reader(), sample.syntax(), skip);
    long start = top > 0 || hasHeader ? sample.rows().get(top).line() : 0;
    Row first = nextFilled();
    while (first != null && first.line() < start) {
      first = nextFilled();
    }
    emptyRows = hasHeader ? 0 : emptyRows;
    if (top > 0) {
      notes.add(
          "what is above line " + start + " was taken for a title; --skip-lines overrides that");
    }
    firstLine = first == null ? 1 : first.line();
    if (first != null && hasHeader) {
      int used = sample.rows().stream().skip(top).mapToInt(Row::usedWidth).max().orElse(0);
      // A separator at the end of every line makes no column.
      width = Math.max(1, Math.min(first.cells().size(), used));
      header = List.copyOf(first.cells().subList(0, width));
    } else {
      // A blank line that is kept says nothing of the width.
      Row model =
          first != null && first.isBlank() && !sample.rows().isEmpty()
              ? sample.rows().get(0)
              : first;
      width = model == null ? 1 : model.cells().size();
      header = List.of();
      pending = first;
    }
  }

  private boolean hasHeader(Sample sample, int top, Form form) {
    Row first = sample.rows().get(top);
    boolean table = first.cells().size() > 1;
    if (options.header != null && !(form == Form.PLAIN_LIST && table)) {
      return options.header;
    }
    Headers.Look look = sample.look(top);
    if (form == Form.PLAIN_LIST && (table || look == Headers.Look.HEADER)) {
      throw error(
          first,
          "this looks like "
              + (table ? "a table" : "a header")
              + "; name the column with --key, or give --no-header if every line is an item");
    }
    if (form == Form.ANY_BEYOND_DOUBT && table && look == Headers.Look.UNCLEAR) {
      throw error(
          first,
          "this may be a header, which the peer would see, or data; give --header or --no-header");
    }
    return form == Form.NAMED_COLUMNS
        || look == Headers.Look.HEADER
        || (look == Headers.Look.UNCLEAR && table);
  }

  /** Returns the names of the columns as they are written, or none if there is no header. */
  public List<String> header() {
    return header;
  }

  public int width() {
    return width;
  }

  /** Returns the line of the header, or else of the first row. */
  public long firstLine() {
    return firstLine;
  }

  /** Returns the position of a column. Case and surrounding spaces do not count. */
  public int column(String name) {
    int[] matches =
        IntStream.range(0, header.size())
            .filter(i -> KeyText.comparableName(header.get(i)).equals(KeyText.comparableName(name)))
            .toArray();
    if (matches.length == 1) {
      return matches[0];
    }
    String quoted = "'" + name.strip() + "'";
    if (matches.length > 1) {
      throw file.error(
          firstLine,
          "columns "
              + (matches[0] + 1)
              + " and "
              + (matches[1] + 1)
              + " are both named "
              + quoted
              + "; rename one");
    }
    throw file.error(firstLine, "no column is named " + quoted + whatThereIs(name));
  }

  private String whatThereIs(String name) {
    if (header.isEmpty()) {
      return pending == null ? ", as the file is empty" : ", as there is no header";
    }
    String names = "; there are: " + String.join(", ", header);
    String wanted = KeyText.comparableName(name);
    for (Row row : firstRows) {
      if (row.line() > firstLine
          && row.cells().stream().map(KeyText::comparableName).anyMatch(wanted::equals)) {
        return names
            + "; if the names are on line "
            + row.line()
            + ", give --skip-lines "
            + (row.line() - 1);
      }
    }
    return header.stream().anyMatch(String::isBlank)
        ? names + "; if the names are on a lower line, give --skip-lines"
        : names;
  }

  /** Returns the next row, or null after the last. */
  public @Nullable Row next() {
    Row row = pending != null ? pending : nextFilled();
    pending = null;
    latest = row == null ? latest : row;
    return row == null || row.cells().size() == width ? row : fitted(row);
  }

  private @Nullable Row nextFilled() {
    Row row = parser.next();
    while (row != null && row.isBlank() && !options.keepEmptyRows) {
      emptyRows++;
      row = parser.next();
    }
    return row;
  }

  private Row fitted(Row row) {
    int count = row.cells().size();
    String sizes =
        "the row has "
            + count
            + (count == 1 ? " cell" : " cells")
            + ", but line "
            + firstLine
            + " has "
            + width;
    if (row.usedWidth() > width) {
      throw error(
          row,
          sizes
              + "; quote a cell that holds the separator, or give --delimiter (none for a list) or"
              + " --skip-lines (for a title)");
    }
    if (count < width && !options.padRows && !row.isBlank()) {
      throw error(row, sizes + "; --pad-rows fills it up, and --delimiter none reads a list");
    }
    List<String> cells = new ArrayList<>(row.cells().subList(0, Math.min(count, width)));
    cells.addAll(Collections.nCopies(width - cells.size(), ""));
    return new Row(row.line(), cells, row.isBlank());
  }

  /**
   * Returns what has been passed over or is in doubt, which the user must be told after the last
   * row.
   */
  public List<String> notes() {
    List<String> all = new ArrayList<>(notes);
    if (emptyRows > 0) {
      all.add(
          "blank lines and empty rows left out: " + emptyRows + "; --keep-empty-rows keeps them");
    }
    if (latest != null && looksLikeTotals(latest)) {
      all.add(
          "line "
              + latest.line()
              + " looks like a row of totals, but was read as data; delete it if it is one");
    }
    return all.stream().map(note -> file.path() + ": " + note).toList();
  }

  private static boolean looksLikeTotals(Row row) {
    return row.cells().stream()
        .filter(cell -> !cell.isBlank())
        .limit(1)
        .anyMatch(label -> TOTALS.matcher(label.strip()).matches());
  }

  /** Returns the exception for a fault in a row, which names the file and the line. */
  public BadInputException error(Row row, String cause) {
    return file.error(row.line(), cause);
  }

  /** Returns the exception for a fault in a cell, which also names the column. */
  public BadInputException error(Row row, int column, String cause) {
    String name =
        header.isEmpty() || header.get(column).isBlank()
            ? ""
            : " (" + header.get(column).strip() + ")";
    return new BadInputException(
        file.path() + ", line " + row.line() + ", column " + (column + 1) + name + ": " + cause);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
