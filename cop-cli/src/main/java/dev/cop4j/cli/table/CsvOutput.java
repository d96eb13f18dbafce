package dev.cop4j.cli.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.cop4j.cli.common.Console;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** The one writer of CSV: UTF-8, commas and LF, with cells that stay text wherever they go. */
public final class CsvOutput {
  /** Whether a cell that a spreadsheet would run gets a leading apostrophe. */
  public enum Formulas {
    GUARDED,
    RAW
  }

  /** With these characters a cell can compute, but can neither call nor refer to anything. */
  private static final Pattern NUMBER_OR_PHONE =
      Pattern.compile("[-+][\\d .,()/%-]*+|[-+]\\d++(\\.\\d++)?[eE][-+]?\\d++");

  private final CsvWriter csv;
  private final boolean terminal;
  private final Formulas formulas;
  private boolean rowIsBlank;
  private long guarded;

  public CsvOutput(Console.Sink sink, Formulas formulas) {
    this.terminal = sink.isTerminal();
    this.formulas = formulas;
    this.csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .bufferSize(1 << 16)
            // FastCSV quotes a line that starts with this character, by default a #.
            .commentCharacter('\0')
            .quoteStrategy(new QuoteBlankRows())
            .build(sink.bytes(), UTF_8);
  }

  public void write(List<String> cells) {
    rowIsBlank = true;
    for (String cell : cells) {
      rowIsBlank &= cell.isBlank();
    }
    CsvWriter.CsvWriterRecord row = csv.writeRecord();
    for (String cell : cells) {
      String text = cell;
      if (formulas == Formulas.GUARDED && isFormula(cell)) {
        text = "'" + cell;
        guarded++;
      }
      row.writeField(terminal ? Console.harmless(text) : text);
    }
    row.endRecord();
  }

  private static boolean isFormula(String cell) {
    String text = cell.stripLeading();
    return !text.isEmpty()
        && "=+-@".indexOf(text.charAt(0)) >= 0
        && !NUMBER_OR_PHONE.matcher(text).matches();
  }

  /** Flushes, and warns of the cells that were changed. The stream stays open. */
  public void finish(Console console) throws IOException {
    csv.flush();
    if (guarded > 0) {
      console.warn(
          "cells that a spreadsheet would run as formulas got a leading apostrophe: "
              + guarded
              + "; --raw leaves them as they are");
    }
  }

  /** A row of blank cells would be skipped when it is read, unless one is quoted. */
  private final class QuoteBlankRows implements QuoteStrategy {
    @Override
    public boolean quoteEmpty(int line, int field) {
      return rowIsBlank && field == 0;
    }

    @Override
    public boolean quoteValue(int line, int field, String value) {
      return quoteEmpty(line, field);
    }
  }
}
