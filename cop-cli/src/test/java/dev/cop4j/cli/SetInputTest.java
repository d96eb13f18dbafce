package dev.cop4j.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.of;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The same keys in each form that people save them in. */
class SetInputTest extends CommandTest {
  private static final String TABLE = "n,email\n1,zoë@example.com\n2,bob@example.com\n";
  private static final String LIST = "zoë@example.com\nbob@example.com\n";
  private static final String SORTED = "ann@example.com\nbob@example.com\nzoë@example.com\n";

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  static Stream<Arguments> readable() throws IOException {
    String key = "--key EMAIL";
    return Stream.of(
        of("semicolons and CRLF", TABLE.replace(',', ';').replace("\n", "\r\n"), key),
        of("tabs and CR", TABLE.replace(',', '\t').replace('\n', '\r'), key),
        of("bars and no last line end", TABLE.replace(',', '|').strip(), key),
        of("a sep= line", "sep=:\n" + TABLE.replace(',', ':'), key),
        of(
            "quoted cells",
            TABLE.replace("1,", "\"1,\n\"\"\",").replace("bob@example.com", "\"bob@example.com\""),
            key),
        of("blank lines and empty rows", "\n" + TABLE.replace("\n2", "\n\n,\n2") + ",\n", key),
        of("a title", "Members in May\n\n" + TABLE, key),
        of("spaces", TABLE.replace(",", " , "), key),
        of("gzip", gzip(TABLE), key),
        of("a byte-order mark", "\uFEFF" + TABLE, key),
        of("UTF-16", ("\uFEFF" + TABLE).getBytes(UTF_16LE), key),
        of("--encoding", TABLE.getBytes(ISO_8859_1), key + " --encoding windows-1252"),
        of(
            "--delimiter and --skip-lines",
            "a:b\n" + TABLE.replace(',', ':'),
            key + " --delimiter : --skip-lines 1"),
        of("a list under a header", "email\n" + LIST, "--header"),
        of("a table with no header", TABLE.replace("n,email\n", ""), "--no-header --key 2"),
        of("a list with CRLF and blank lines", "\uFEFF" + LIST.replace("\n", " \r\n\r\n"), ""),
        of("a list of quoted lines", LIST.replaceAll(".+", "\"$0\""), ""),
        of("a list in gzip", gzip(LIST), ""),
        of("a list in UTF-16", ("\uFEFF" + LIST).getBytes(UTF_16BE), ""));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("readable")
  void eachFormGivesTheCleanResult(String form, Object contents, String flags) throws Exception {
    write(contents);
    cop.write("peer", "ann@example.com\n");
    Cop.Pair pair = cop.pair("union --in @own --out - " + flags, "union --in @peer").succeeded();
    boolean named = flags.contains("EMAIL") || flags.equals("--header");
    assertThat(pair.listener().out()).isEqualTo((named ? "email\n" : "") + SORTED);
  }

  static Stream<Arguments> unreadable() {
    return Stream.of(
        of(TABLE, "", "line 1: this looks like a table; name the column with --key"),
        of(TABLE, "--header", "this looks like a table"),
        of(
            "email\n" + LIST,
            "",
            "line 1: this looks like a header; name the column with --key, or give --no-header"),
        of(LIST.getBytes(ISO_8859_1), "", "--encoding"),
        of(LIST.getBytes(UTF_16LE), "", "--encoding UTF-16LE"),
        of("PK\3\4", "", "a workbook"),
        of(TABLE + "3,\"cut", "--key email", "line 4: a quote is never closed"),
        of(TABLE + "3\n", "--key email", "line 4: the row has 1 cell"),
        of(LIST + "x".repeat((1 << 20) + 1), "", "1 MiB"));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("unreadable")
  void anyOtherGetsAMessageWithTheCause(Object contents, String flags, String words)
      throws Exception {
    write(contents);
    cop.refuses("union --in @own --out @x " + flags, "own", words);
  }

  private void write(Object contents) throws IOException {
    Files.write(
        cop.path("own"),
        contents instanceof String text ? text.getBytes(UTF_8) : (byte[]) contents);
  }
}
