package dev.cop4j.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where the command unpacks native libraries (ours, BoringSSL and SQLite) and keeps scratch files.
 * All of them read {@code java.io.tmpdir}, and on a hardened host that is often read-only or
 * noexec.
 */
final class TemporaryDirectory {
  private static final String PROPERTY = "java.io.tmpdir";
  private static final String CHOSEN_PROPERTY = "cop4j.tmpdir";

  private enum Fitness {
    UNUSABLE,
    HOLDS_FILES,
    RUNS_CODE
  }

  private TemporaryDirectory() {}

  /** Points the JVM at the user's choice, or else at the first of the fittest usual places. */
  static void settle() {
    String chosen = System.getProperty(CHOSEN_PROPERTY);
    System.setProperty(PROPERTY, chosen != null ? chosen : fittest());
  }

  static Path get() {
    return Path.of(System.getProperty(PROPERTY));
  }

  /** Returns what is wrong with it, and the cure. */
  static Optional<String> trouble() {
    Fitness fitness = fitness(System.getProperty(PROPERTY));
    return fitness == Fitness.RUNS_CODE
        ? Optional.empty()
        : Optional.of(
            "the temporary directory %s %s; if that is the cause, name another with COP_JAVA_OPTS=-D%s=DIR"
                .formatted(
                    get(),
                    fitness == Fitness.UNUSABLE ? "cannot be written to" : "is noexec",
                    CHOSEN_PROPERTY));
  }

  private static String fittest() {
    String best = System.getProperty(PROPERTY);
    Fitness bestFitness = Fitness.UNUSABLE;
    for (String place :
        Stream.of(
                best,
                System.getenv("TMPDIR"),
                System.getenv("XDG_RUNTIME_DIR"),
                System.getProperty("user.home"))
            .filter(Objects::nonNull)
            .filter(name -> !name.isEmpty())
            .toList()) {
      Fitness fitness = fitness(place);
      if (fitness == Fitness.RUNS_CODE) {
        return place;
      }
      if (fitness.compareTo(bestFitness) > 0) {
        best = place;
        bestFitness = fitness;
      }
    }
    return best;
  }

  private static Fitness fitness(String place) {
    try {
      Path probe = Files.createTempFile(Path.of(place), "cop4j", null);
      try {
        // A full disk still takes empty files.
        Files.write(probe, new byte[1]);
        // On a noexec mount no file is executable, whatever its mode.
        return probe.toFile().setExecutable(true) && Files.isExecutable(probe)
            ? Fitness.RUNS_CODE
            : Fitness.HOLDS_FILES;
      } finally {
        Files.delete(probe);
      }
    } catch (IOException | InvalidPathException e) {
      return Fitness.UNUSABLE;
    }
  }
}
