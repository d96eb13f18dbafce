package dev.cop4j.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README or a page under docs. */
record Page(Path path) {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  private static final Pattern FENCED = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```$");

  /** A fenced block, whose language may be empty. */
  record Block(String language, String text) {}

  static List<Page> all() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
          .filter(path -> path.toString().endsWith(".md"))
          .map(Page::new)
          .toList();
    }
  }

  String text() {
    try {
      return Files.readString(path).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<Block> blocks() {
    return FENCED.matcher(text()).results().map(m -> new Block(m.group(1), m.group(2))).toList();
  }

  String prose() {
    return FENCED.matcher(text()).replaceAll("");
  }

  @Override
  public String toString() {
    return path.getFileName().toString();
  }
}
