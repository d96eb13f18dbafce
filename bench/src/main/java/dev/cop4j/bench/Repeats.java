package dev.cop4j.bench;

import org.jspecify.annotations.Nullable;

/**
 * Decides how many runs warm up and how many count. Where the user has not said, it goes by the
 * time spent: a short task needs many runs to be compiled, and a long one hardly notices.
 */
final class Repeats {
  private static final double WARM_SECONDS = 2.5;
  private static final double ENOUGH_SECONDS = 5;
  private static final double LONG_SECONDS = 10;
  private static final int FEW = 3;
  private static final int MANY = 25;

  private final @Nullable Integer runs;
  private final @Nullable Integer warmup;
  private int warmed;
  private int counted;
  private double warmSeconds;
  private double countedSeconds;

  Repeats(@Nullable Integer runs, @Nullable Integer warmup) {
    this.runs = runs;
    this.warmup = warmup;
  }

  boolean wantsMore() {
    if (runs != null) {
      return counted < runs;
    }
    return counted < MANY && countedSeconds < (counted < FEW ? LONG_SECONDS : ENOUGH_SECONDS);
  }

  /**
   * Takes note of a run, and returns whether it counts.
   *
   * @param seconds its timed part
   * @param wallSeconds all of it, with set-up and verification
   */
  boolean counts(double seconds, double wallSeconds) {
    boolean warm =
        warmup != null
            ? warmed >= warmup
            : counted > 0
                || warmed >= MANY
                || warmSeconds >= WARM_SECONDS
                || seconds >= LONG_SECONDS;
    if (warm) {
      counted++;
      countedSeconds += wallSeconds;
    } else {
      warmed++;
      warmSeconds += wallSeconds;
    }
    return warm;
  }

  int warmupRuns() {
    return warmed;
  }
}
