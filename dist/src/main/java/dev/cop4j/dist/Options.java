package dev.cop4j.dist;

import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;

/** What the manual and the completion both need to know of an option. */
final class Options {
  private Options() {}

  /** Returns all its spellings, with the negated one if it has that. */
  static Stream<String> names(OptionSpec option) {
    Stream<String> plain = Stream.of(option.names());
    if (!option.negatable()) {
      return plain;
    }
    String negated =
        option
            .command()
            .negatableOptionTransformer()
            .makeNegative(option.longestName(), option.command());
    return Stream.concat(plain, Stream.of(negated));
  }
}
