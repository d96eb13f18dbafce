package dev.cop4j.cli.share;

import dev.cop4j.cli.table.CsvOutput;
import dev.cop4j.join.SharedTable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/** Tables whose columns are a join's: typed, with NULLs, and in lanes of Z_2^64. */
public final class JoinShares {
  private JoinShares() {}

  public static Share of(UUID run, int half, SharedTable shared) {
    List<Column> columns = shared.columns().stream().map(Column::nullable).toList();
    Schema schema = new Schema(Arithmetic.parse("z64"), true, columns);
    return new Share(run, half, new Table(schema, shared.rows(), Set.of()));
  }

  /** Writes such a table that is in the clear. */
  static void print(Table opened, CsvOutput out) {
    print(dev.cop4j.join.Table.fromLanes(cells(opened.schema()), opened.rows()), out);
  }

  /** Writes a result, with NULL as an empty cell. */
  public static void print(dev.cop4j.join.Table table, CsvOutput out) {
    List<String> cells = new ArrayList<>();
    table.columns().forEach(column -> cells.add(column.name()));
    out.write(cells);
    for (int row = 0; row < table.size(); row++) {
      for (int column = 0; column < cells.size(); column++) {
        Object value = table.get(row, column);
        cells.set(
            column,
            value instanceof BigDecimal number
                ? number.toPlainString()
                : Objects.toString(value, ""));
      }
      out.write(cells);
    }
  }

  /** Writes a share's own numbers, one for each lane: a column's value, and then its flag. */
  static void printNumbers(Table share, CsvOutput out) {
    List<String> cells = new ArrayList<>();
    List<Integer> lanes = new ArrayList<>();
    for (dev.cop4j.join.Column column : cells(share.schema())) {
      int flag = lanes.size();
      for (int i = 1; i < column.lanes(); i++) {
        boolean text = column.type() == dev.cop4j.join.Column.Type.TEXT;
        cells.add(column.name() + (text ? "." + i : ""));
        lanes.add(flag + i);
      }
      cells.add(column.name() + ".flag");
      lanes.add(flag);
    }
    out.write(cells);
    for (int row = 0; row < share.rows().size(); row++) {
      for (int i = 0; i < lanes.size(); i++) {
        cells.set(i, Long.toUnsignedString(share.rows().get(row, lanes.get(i))));
      }
      out.write(cells);
    }
  }

  private static List<dev.cop4j.join.Column> cells(Schema schema) {
    return schema.columns().stream().map(column -> column.cells().orElseThrow()).toList();
  }
}
