package dev.cop4j.cli.share;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cop4j.cli.table.CsvOutput;
import dev.cop4j.internal.Inside;
import dev.cop4j.internal.rows.RowBuffer;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Turns the rows of a ring back into cells. */
public final class TablePrinter {
  private interface CellReader {
    String read(byte[] row, int at, int column);
  }

  private TablePrinter() {}

  /** Writes a table that is in the clear. */
  public static void print(Table table, CsvOutput out) {
    if (table.schema().isNullable()) {
      JoinShares.print(table, out);
      return;
    }
    List<Column> columns = table.schema().columns();
    // 2^64 wraps to 0, for which the arithmetic on longs is still right.
    long modulus = table.rows().ring().modulus().map(BigInteger::longValue).orElse(0L);
    long highestSigned = (modulus - 1) >>> 1;
    print(
        table,
        out,
        (row, at, column) -> {
          if (columns.get(column).type() == Column.Type.TEXT) {
            return text(row, at, columns.get(column).bytes());
          }
          long value = lane(row, at);
          return Long.compareUnsigned(value, highestSigned) <= 0
                  || table.unsigned().contains(column)
              ? Long.toUnsignedString(value)
              : Long.toString(value - modulus);
        });
  }

  /** Writes a share's own numbers: residues in decimal, and the bytes of text in hexadecimal. */
  public static void printNumbers(Share share, CsvOutput out) {
    if (share.table().schema().isNullable()) {
      JoinShares.printNumbers(share.table(), out);
      return;
    }
    List<Column> columns = share.table().schema().columns();
    int[] offsets = share.table().schema().offsets();
    print(
        share.table(),
        out,
        (row, at, column) ->
            columns.get(column).type() == Column.Type.TEXT
                ? HexFormat.of().formatHex(row, at, offsets[column + 1])
                : Long.toUnsignedString(lane(row, at)));
  }

  private static void print(Table table, CsvOutput out, CellReader reader) {
    Schema schema = table.schema();
    if (schema.hasHeader()) {
      out.write(schema.names());
    }
    RowBuffer rows = Inside.of(table.rows());
    int words = rows.ring().words();
    int[] offsets = schema.offsets();
    byte[] row = new byte[words * Long.BYTES];
    LongBuffer asWords = ByteBuffer.wrap(row).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
    List<String> cells = new ArrayList<>(schema.names());
    for (int i = 0; i < rows.size(); i++) {
      asWords.put(0, rows.words(), rows.at(i), words);
      for (int column = 0; column < cells.size(); column++) {
        cells.set(column, reader.read(row, offsets[column], column));
      }
      out.write(cells);
    }
  }

  private static long lane(byte[] row, int at) {
    return ByteBuffer.wrap(row).order(ByteOrder.LITTLE_ENDIAN).getLong(at);
  }

  private static String text(byte[] row, int at, int bytes) {
    int length = bytes;
    while (length > 0 && row[at + length - 1] == Column.PADDING) {
      length--;
    }
    return new String(row, at, length, UTF_8);
  }
}
