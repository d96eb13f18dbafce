package dev.cop4j.cli.table;

import dev.cop4j.Permutation;
import dev.cop4j.Timing;
import dev.cop4j.cli.common.BadInputException;
import dev.cop4j.error.HeapTooSmallException;
import dev.cop4j.internal.Indices;
import dev.cop4j.internal.Limits;
import dev.cop4j.routing.ObliviousPermutations;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads a list of 0-based indices. No message shows one, since they are secret. */
public final class PermutationFile {
  /** Also what surrounds a list that a program printed, or a spreadsheet quoted. */
  private static final String SEPARATORS = ",;|[]\"\u00a0";

  private static final int MAX_TOKEN_CHARS = 64;

  /** The indices, the lines, and the copy that a Permutation takes. */
  private static final long BYTES_PER_ENTRY = 3 * Integer.BYTES;

  private final TextFile file;
  private final Consumer<String> notes;
  private final Spool entries = new Spool();
  private final StringBuilder token = new StringBuilder();
  private long count;
  private long line = 1;
  private long headingLine;
  private boolean headingIsComment;

  private PermutationFile(TextFile file, Consumer<String> notes) {
    this.file = file;
    this.notes = notes;
  }

  /** Reads the file, and tells {@code notes} of a heading that it passed over. */
  public static Permutation read(
      Path path, TableOptions options, Timing timing, Consumer<String> notes) throws IOException {
    try (TextFile file = TextFile.open(path, options.encoding)) {
      PermutationFile reader = new PermutationFile(file, notes);
      try {
        reader.scan();
      } catch (IOException e) {
        throw TextFile.unreadable(path, e);
      }
      return reader.permutation(timing);
    }
  }

  private void scan() throws IOException {
    char[] buffer = new char[1 << 16];
    char previous = 0;
    for (int length; (length = file.reader().read(buffer)) >= 0; ) {
      for (int i = 0; i < length; i++) {
        char c = buffer[i];
        boolean digit = c >= '0' && c <= '9';
        if (!digit && (Character.isWhitespace(c) || SEPARATORS.indexOf(c) >= 0)) {
          endToken();
        } else if (token.length() <= MAX_TOKEN_CHARS) {
          token.append(c);
        }
        if (c == '\r' || (c == '\n' && previous != '\r')) {
          line++;
        }
        previous = c;
      }
    }
    endToken();
  }

  private void endToken() {
    if (token.isEmpty()) {
      return;
    }
    String text = token.toString();
    token.setLength(0);
    file.checkDecoded(text, line);
    boolean comment = text.charAt(0) == '#';
    if (count == 0 && headingLine != line && (comment || Character.isLetter(text.charAt(0)))) {
      headingLine = line;
      headingIsComment = comment;
      notes.accept(file.path() + ": line " + line + " was taken for a heading");
    }
    if (headingLine != line) {
      entries.putInt(index(text));
      entries.putInt((int) Math.min(line, Integer.MAX_VALUE));
      Limits.checkRows(++count);
    } else if (!headingIsComment && Integers.parse(text).isPresent()) {
      throw notANumber();
    }
  }

  /** Returns the index, or -1 for a whole number that no permutation has. */
  private int index(String text) {
    if (text.length() <= MAX_TOKEN_CHARS) {
      Optional<BigInteger> number = Integers.parse(text);
      if (number.isPresent()) {
        return number.get().bitLength() < Integer.SIZE ? number.get().intValue() : -1;
      }
    }
    throw notANumber();
  }

  private BadInputException notANumber() {
    return file.error(line, "entry " + count + " is not a whole number (entries count from 0)");
  }

  private Permutation permutation(Timing timing) throws HeapTooSmallException {
    if (count == 0 && headingLine > 0) {
      throw file.error(headingLine, "there are words, but no indices");
    }
    if (count == 0) {
      notes.accept(file.path() + ": there are no indices, so the permutation is empty");
    }
    entries.rewind(BYTES_PER_ENTRY * count, 0);
    int[] indices = new int[(int) count];
    int[] lines = new int[indices.length];
    for (int i = 0; i < indices.length; i++) {
      indices[i] = entries.getInt();
      lines[i] = entries.getInt();
    }
    // A list that is refused is never used, so finding its fault need not hide it.
    if (timing == Timing.CONSTANT && ObliviousPermutations.isPermutation(indices)) {
      return ObliviousPermutations.of(indices);
    }
    try {
      return Permutation.of(indices);
    } catch (IllegalArgumentException e) {
      throw file.error(
          lines[Indices.firstFault(indices, 0, indices.length)], String.valueOf(e.getMessage()));
    }
  }
}
