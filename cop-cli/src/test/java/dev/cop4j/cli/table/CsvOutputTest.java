package dev.cop4j.cli.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cop4j.cli.common.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvOutputTest {
  private static String written(String cell, boolean terminal) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Console.Sink sink = new Console.Sink(bytes, terminal);
    CsvOutput csv = new CsvOutput(sink, CsvOutput.Formulas.GUARDED);
    csv.write(List.of(cell));
    csv.finish(
        new Console(sink, new Console.Sink(OutputStream.nullOutputStream(), false), Map.of()));
    return bytes.toString(UTF_8);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"=1+1", "+A1", "-2+3+cmd|' /C calc'!A0", "@SUM(A1)", "\t=1", " =1", "-1+1", "-E5"})
  void aFormulaGetsAnApostrophe(String cell) throws IOException {
    assertThat(written(cell, false)).isEqualTo("'" + cell + "\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-5", "+3.25", "-1.5e-7", "+1 (555) 010-9999", "-", "a=b", "#1", "a@b.org"})
  void numbersPhonesAndTextAreLeftAlone(String cell) throws IOException {
    assertThat(written(cell, false)).isEqualTo(cell + "\n");
  }

  @Test
  void aTerminalGetsNoControlCharacter() throws IOException {
    assertThat(written("a\u001b\u009b\r\u202e", true)).isEqualTo("a\\x1b\\x9b\\x0d\\u202e\n");
  }
}
