package dev.cop4j.join;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** A real SQL engine as the oracle. It has no exact decimals, so they are stored unscaled. */
final class Sqlite implements AutoCloseable {
  private final Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");

  Sqlite() throws SQLException {}

  Sqlite execute(String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
    return this;
  }

  void load(String name, List<Column> columns, List<Object[]> rows) throws SQLException {
    execute(
        columns.stream()
            .map(column -> column.name() + (column.type() == Column.Type.TEXT ? " TEXT" : " INT"))
            .collect(Collectors.joining(", ", "CREATE TABLE " + name + " (", ")")));
    String marks = String.join(",", Collections.nCopies(columns.size(), "?"));
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO " + name + " VALUES (" + marks + ")")) {
      for (Object[] row : rows) {
        for (int i = 0; i < row.length; i++) {
          insert.setObject(i + 1, stored(row[i]));
        }
        insert.executeUpdate();
      }
    }
  }

  private static Object stored(Object value) {
    return value instanceof BigDecimal number ? number.unscaledValue().longValueExact() : value;
  }

  /** Returns the rows of a query, without any of the library's code. */
  List<List<Object>> select(String sql) throws SQLException {
    List<List<Object>> all = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        List<Object> row = new ArrayList<>();
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          Object value = rows.getObject(i);
          row.add(value instanceof Integer small ? (Object) small.longValue() : value);
        }
        all.add(row);
      }
    }
    return all;
  }

  Table table(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      return Table.from(rows);
    }
  }

  /** Returns a table's rows as {@link #select} would. */
  static List<List<Object>> stored(Table table) {
    return Tables.rows(table).stream()
        .map(row -> row.stream().map(value -> stored(value)).toList())
        .toList();
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
