package dev.cop4j.join;

import dev.cop4j.internal.Limits;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of a result set. The declared type is only a hint, since SQLite types each value
 * on its own and PostgreSQL's NUMERIC need have no scale. So the values are kept as their canonical
 * text until all have been seen.
 */
final class JdbcReader {
  private static final Set<Integer> INTEGERS =
      Set.of(Types.BIT, Types.BOOLEAN, Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT);
  private static final Set<Integer> EXACT = Set.of(Types.NUMERIC, Types.DECIMAL);
  private static final Set<Integer> FLOATING = Set.of(Types.REAL, Types.FLOAT, Types.DOUBLE);

  private final int position;
  private final String name;
  private final int declaredType;
  private final int declaredScale;
  private final TextCells texts = new TextCells(Column.MAX_TEXT_BYTES);
  private boolean allNumbers;
  private int neededScale;

  private JdbcReader(ResultSetMetaData meta, int position) throws SQLException {
    this.position = position;
    this.name = meta.getColumnLabel(position);
    this.declaredType = meta.getColumnType(position);
    this.declaredScale = EXACT.contains(declaredType) ? meta.getScale(position) : 0;
    this.allNumbers =
        Stream.of(INTEGERS, EXACT, FLOATING).anyMatch(types -> types.contains(declaredType));
  }

  static Table read(ResultSet rows) throws SQLException {
    ResultSetMetaData meta = rows.getMetaData();
    List<JdbcReader> readers = new ArrayList<>();
    for (int position = 1; position <= meta.getColumnCount(); position++) {
      readers.add(new JdbcReader(meta, position));
    }
    if (readers.isEmpty()) {
      throw new IllegalArgumentException("the result set has no columns");
    }
    for (long count = 1; rows.next(); count++) {
      Limits.checkRows(count);
      for (JdbcReader reader : readers) {
        reader.add(rows);
      }
    }
    List<Field> fields = readers.stream().map(JdbcReader::typed).toList();
    return new Table(Field.columns(fields), fields.stream().map(Field::cells).toList());
  }

  private void add(ResultSet rows) throws SQLException {
    String text = text(rows);
    try {
      texts.add(text);
    } catch (IllegalArgumentException e) {
      throw BadRowException.inCell(texts.size(), name, e.getMessage());
    }
  }

  private @Nullable String text(ResultSet rows) throws SQLException {
    Object value = value(rows);
    if (value == null) {
      return null;
    }
    if (value instanceof Boolean truth) {
      return truth ? "1" : "0";
    }
    if (value instanceof Long || value instanceof Integer) {
      return value.toString();
    }
    if (value instanceof BigDecimal
        || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
      BigDecimal shortest = new BigDecimal(value.toString()).stripTrailingZeros();
      neededScale = Math.max(neededScale, shortest.scale());
      return shortest.toPlainString();
    }
    allNumbers = false;
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    return value instanceof String text ? text : rows.getString(position);
  }

  /** PostgreSQL's driver has no object for money over 999, and only its text. */
  private @Nullable Object value(ResultSet rows) throws SQLException {
    try {
      return rows.getObject(position);
    } catch (SQLException noObject) {
      return rows.getString(position);
    }
  }

  private Field typed() {
    Field asText = new Field(Column.text(name), texts);
    if (!allNumbers) {
      return asText;
    }
    return numbers(Math.max(declaredScale, neededScale))
        .or(() -> numbers(neededScale))
        .orElse(asText);
  }

  private Optional<Field> numbers(int scale) {
    try {
      Column column =
          scale == 0 && INTEGERS.contains(declaredType)
              ? Column.integer(name)
              : Column.decimal(name, scale);
      Cells cells = Cells.of(column);
      for (int row = 0; row < texts.size(); row++) {
        cells.add(texts.isNull(row) ? null : new BigDecimal(texts.text(row)));
      }
      return Optional.of(new Field(column, cells));
    } catch (IllegalArgumentException doesNotFit) {
      return Optional.empty();
    }
  }
}
