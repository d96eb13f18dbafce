package dev.cop4j.cli.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cop4j.cli.common.BadInputException;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The characters of a file, which may be compressed, and may be a pipe: it is read only once. */
final class TextFile implements AutoCloseable {
  /** Stands for bytes that are not valid. No valid text has a high surrogate on its own. */
  private static final char MALFORMED = '\uD800';

  private static final int HEAD_BYTES = 1024;
  private static final int BUFFER_SIZE = 1 << 16;
  private static final String GZIP = "1f8b";

  private static final List<Map.Entry<String, String>> BYTE_ORDER_MARKS =
      List.of(
          Map.entry("efbbbf", "UTF-8"),
          Map.entry("fffe0000", "UTF-32LE"),
          Map.entry("0000feff", "UTF-32BE"),
          Map.entry("fffe", "UTF-16LE"),
          Map.entry("feff", "UTF-16BE"));

  private static final Map<String, String> BINARY_FORMATS =
      Map.of(
          "504b0304", "a workbook or a ZIP archive",
          "d0cf11e0", "an Excel 97 workbook",
          "255044462d", "a PDF document",
          "5041523115", "a Parquet file",
          "53514c69746520666f726d6174203300", "an SQLite database",
          "28b52ffd", "a Zstandard archive",
          "fd377a585a00", "an xz archive");

  private final Path path;
  private final Charset charset;
  private final BufferedReader reader;

  private TextFile(Path path, Charset charset, InputStream bytes) {
    this.path = path;
    this.charset = charset;
    this.reader =
        new BufferedReader(
            new InputStreamReader(
                bytes,
                charset
                    .newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .onUnmappableCharacter(CodingErrorAction.REPLACE)
                    .replaceWith(String.valueOf(MALFORMED))),
            BUFFER_SIZE);
  }

  /** Opens the file. A byte-order mark overrides the encoding, which is UTF-8 unless stated. */
  static TextFile open(Path path, @Nullable Charset stated) throws IOException {
    if (Files.isDirectory(path)) {
      throw new BadInputException(path + " is a directory, not a file");
    }
    InputStream file = new Unseekable(Files.newInputStream(path));
    try {
      PushbackInputStream in = new PushbackInputStream(file, HEAD_BYTES);
      if (HexFormat.of().formatHex(peek(in)).startsWith(GZIP)) {
        in = new PushbackInputStream(new GZIPInputStream(in, BUFFER_SIZE), HEAD_BYTES);
      }
      return new TextFile(path, encoding(path, in, stated), in);
    } catch (ZipException | EOFException e) {
      file.close();
      throw unreadable(path, e);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private static byte[] peek(PushbackInputStream in) throws IOException {
    byte[] head = in.readNBytes(HEAD_BYTES);
    in.unread(head);
    return head;
  }

  private static Charset encoding(Path path, PushbackInputStream in, @Nullable Charset stated)
      throws IOException {
    byte[] head = peek(in);
    String hex = HexFormat.of().formatHex(head);
    for (Map.Entry<String, String> mark : BYTE_ORDER_MARKS) {
      if (hex.startsWith(mark.getKey())) {
        in.skipNBytes(mark.getKey().length() / 2);
        return Charset.forName(mark.getValue());
      }
    }
    for (Map.Entry<String, String> format : BINARY_FORMATS.entrySet()) {
      if (hex.startsWith(format.getKey())) {
        throw new BadInputException(
            path + " is " + format.getValue() + ", not text; save or export the table as CSV");
      }
    }
    if (stated != null) {
      return stated;
    }
    long controls =
        IntStream.range(0, head.length).filter(i -> head[i] >= 0 && head[i] < 7).count();
    if (controls > 2 && controls > head.length / 64) {
      throw new BadInputException(
          path
              + " is a binary file, not text; if it is UTF-16 without a byte-order mark, give"
              + " --encoding UTF-16LE or UTF-16BE");
    }
    return UTF_8;
  }

  BufferedReader reader() {
    return reader;
  }

  /** Returns up to so many of the next characters, without consuming them. */
  String peek(int count) throws IOException {
    char[] head = new char[count];
    int length = 0;
    reader.mark(count + 1);
    for (int read; length < count && (read = reader.read(head, length, count - length)) >= 0; ) {
      length += read;
    }
    reader.reset();
    return new String(head, 0, length);
  }

  /** Throws if a piece of the file, on the given line, came from bytes that are not valid. */
  void checkDecoded(String text, long line) {
    for (int at = text.indexOf(MALFORMED); at >= 0; at = text.indexOf(MALFORMED, at + 1)) {
      if (text.codePointAt(at) == MALFORMED) {
        throw error(
            line,
            "the bytes are not valid "
                + charset
                + "; name the file's encoding, as in --encoding windows-1252");
      }
    }
  }

  Path path() {
    return path;
  }

  BadInputException error(long line, String cause) {
    return new BadInputException(path + ", line " + line + ": " + cause);
  }

  static BadInputException unreadable(Path path, IOException cause) {
    boolean gzip = cause instanceof ZipException || cause instanceof EOFException;
    return new BadInputException(
        path + (gzip ? " is a gzip file that is damaged or cut short" : ": " + cause.getMessage()),
        cause);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  /**
   * A file's stream seeks to tell what is available, which fails on a pipe; and gzip drops all but
   * the first of several members unless it hears that something is.
   */
  private static final class Unseekable extends FilterInputStream {
    Unseekable(InputStream in) {
      super(in);
    }

    @Override
    public int available() {
      return 1;
    }
  }
}
