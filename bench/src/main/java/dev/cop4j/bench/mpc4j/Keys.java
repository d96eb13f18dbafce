package dev.cop4j.bench.mpc4j;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The typed values of a properties file, and which of its keys nobody has asked for. */
final class Keys {
  private static final int MOST_BYTES = 1 << 20;

  private final Path path;
  private final Properties values = new Properties();
  private final SortedSet<String> unused = new TreeSet<>();

  Keys(Path path) throws IOException {
    this.path = path;
    if (Files.isDirectory(path)) {
      throw error("this is a directory, not a file");
    }
    byte[] bytes;
    try (InputStream in = Files.newInputStream(path)) {
      bytes = in.readNBytes(MOST_BYTES + 1);
    }
    // Only the byte-order marks of UTF-16 start with FE or FF.
    boolean wide = bytes.length > 0 && (bytes[0] | 1) == -1;
    String text = new String(bytes, wide ? UTF_16 : UTF_8).replace("\uFEFF", "");
    if (bytes.length > MOST_BYTES || text.indexOf(0) >= 0) {
      throw error("this is not a properties file of text");
    }
    try {
      values.load(new StringReader(text.replace('\u00A0', ' ')));
    } catch (IllegalArgumentException e) {
      throw error("a backslash and u start no Unicode escape; write a backslash as two");
    }
    unused.addAll(values.stringPropertyNames());
  }

  /** An empty value counts as none. */
  Optional<String> find(String key) {
    unused.remove(key);
    return Optional.ofNullable(values.getProperty(key))
        .map(String::strip)
        .filter(v -> !v.isEmpty());
  }

  String text(String key) {
    return find(key).orElseThrow(() -> error(key + " is missing"));
  }

  /** Returns the value in upper case, which must be one of the choices. */
  String choice(String key, Collection<String> choices) {
    String value = text(key).toUpperCase(Locale.ROOT);
    if (!choices.contains(value)) {
      String known = String.join(", ", new TreeSet<>(choices));
      throw error(key + " is " + text(key) + ", which cop4j lacks; it has " + known);
    }
    return value;
  }

  boolean has(String key) {
    return find(key).isPresent();
  }

  boolean flag(String key) {
    String value = find(key).orElse("false");
    if (!value.matches("(?i)true|false")) {
      throw error(key + " must be true or false, not '" + value + "'");
    }
    return Boolean.parseBoolean(value);
  }

  int number(String key, int least, int most) {
    return number(key, text(key), least, most);
  }

  List<Integer> numbers(String key, int least, int most) {
    List<Integer> numbers =
        Stream.of(text(key).split(","))
            .map(item -> number(key, item.strip(), least, most))
            .toList();
    if (numbers.isEmpty()) {
      throw error(key + " is an empty list");
    }
    return numbers;
  }

  private int number(String key, String value, int least, int most) {
    int number = value.matches("\\d{1,9}") ? Integer.parseInt(value) : -1;
    if (number < least || number > most) {
      throw error(
          key + " takes whole numbers from " + least + " to " + most + ", not '" + value + "'");
    }
    return number;
  }

  SortedSet<String> unused() {
    return unused;
  }

  IllegalArgumentException error(String cause) {
    return new IllegalArgumentException(path + ": " + cause);
  }
}
