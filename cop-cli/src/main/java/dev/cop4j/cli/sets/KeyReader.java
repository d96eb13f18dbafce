package dev.cop4j.cli.sets;

import dev.cop4j.cli.common.BadInputException;
import dev.cop4j.cli.common.Console;
import dev.cop4j.cli.table.ColumnNames;
import dev.cop4j.cli.table.Decimals;
import dev.cop4j.cli.table.Row;
import dev.cop4j.cli.table.TableReader;
import dev.cop4j.psu.ItemSet;
import dev.cop4j.psu.internal.KeyText;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a party's set from a list or a table. */
final class KeyReader {
  /** The column that is summed, and its decimal mark if the user has stated it. */
  record Summed(String column, Decimals.@Nullable Mark mark) {}

  private final KeyOptions options;
  private final TableReader reader;
  private final ColumnNames header;
  private final Console console;
  private final int[] positions;
  private final KeyCodec codec;

  private KeyReader(KeyOptions options, TableReader reader, Console console) {
    this.options = options;
    this.reader = reader;
    this.header = new ColumnNames(options.in, reader);
    this.console = console;
    this.positions =
        options.columns.isEmpty()
            ? new int[] {0}
            : options.columns.stream().mapToInt(header::position).toArray();
    this.codec = new KeyCodec(positions.length);
  }

  static KeySet read(KeyOptions options, @Nullable Summed summed, Console console)
      throws IOException {
    Integer width = options.widthBytes;
    if (width != null && (width < 1 || width > TableReader.MAX_CELL_BYTES)) {
      throw new BadInputException("--width takes 1 to " + TableReader.MAX_CELL_BYTES + " bytes");
    }
    if (summed != null && options.columns.isEmpty()) {
      throw new BadInputException("--value needs a table; name its key column with --key");
    }
    TableReader.Form form =
        options.columns.isEmpty() ? TableReader.Form.PLAIN_LIST : TableReader.Form.NAMED_COLUMNS;
    try (TableReader reader = TableReader.open(options.in, options.format, form)) {
      return new KeyReader(options, reader, console).readAll(summed);
    }
  }

  private KeySet readAll(@Nullable Summed summed) {
    int valueAt = summed == null ? 0 : header.position(summed.column);
    Amounts amounts = summed == null ? null : new Amounts(reader, valueAt, summed.mark);
    ItemSet.Builder builder = ItemSet.builder();
    long emptyKeys = 0;
    for (Row row; (row = reader.next()) != null; ) {
      byte[] item = item(row);
      if (item == null) {
        emptyKeys++;
      } else if (amounts == null) {
        builder.add(item);
      } else {
        amounts.add(item, row);
      }
    }
    KeySet.Unit unit =
        amounts == null
            ? null
            : new KeySet.Unit(header.name(valueAt), amounts.addTo(builder, this::warn));
    ItemSet items = builder.build();

    reader.notes().forEach(console::warn);
    if (items.repeats() > 0) {
      warn(
          "repeated keys"
              + (unit == null ? ", which count once: " : ", whose values add up: ")
              + items.repeats());
    }
    if (emptyKeys > 0) {
      warn("rows with an empty key left out: " + emptyKeys);
    }
    if (items.size() == 0) {
      warn("there are no keys, so this party's set is empty");
    }
    List<String> names =
        reader.header().isEmpty()
            ? List.of()
            : IntStream.of(positions).mapToObj(header::name).toList();
    return new KeySet(codec, names, items, emptyKeys, unit);
  }

  /** Returns a row's key in its compared form, or null if a part of it is empty. */
  private byte @Nullable [] item(Row row) {
    byte[][] parts = new byte[positions.length][];
    for (int i = 0; i < parts.length; i++) {
      String text = KeyText.trim(row.cell(positions[i]));
      if (text.isEmpty()) {
        return null;
      }
      parts[i] = codec.part(options.ignoreCase ? KeyText.fold(text) : KeyText.compose(text));
      if (options.widthBytes != null && parts[i].length > options.widthBytes) {
        throw reader.error(
            row,
            positions[i],
            "the key takes " + parts[i].length + " bytes, more than --width " + options.widthBytes);
      }
    }
    return codec.join(parts);
  }

  private void warn(String warning) {
    console.warn(options.in + ": " + warning);
  }
}
