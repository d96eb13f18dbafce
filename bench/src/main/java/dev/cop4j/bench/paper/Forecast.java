package dev.cop4j.bench.paper;

import dev.cop4j.Cost;
import dev.cop4j.transport.Link;
import java.util.HashMap;
import java.util.Map;

/**
 * Guesses how long a run keeps the harness busy, with its set-up and its check. It starts from the
 * cost model, and learns how much slower this machine computes. No report shows these guesses.
 */
final class Forecast {
  private static final double SETUP_SECONDS = 0.2;
  private static final double CHECKED_BYTE_SECONDS = 4e-9;
  private static final double CHECKED_ROW_SECONDS = 1e-7;
  private static final int ROUND_TRIPS = 12;

  /** A union costs about this many COPs of its size, in bytes and in computation. */
  private static final double UNION_WIRE = 2;

  private static final double UNION_CPU = 4;

  /** The weight that the slowness so far keeps when a run is observed. */
  private static final double MEMORY = 0.9;

  private record Parts(double wire, double cpu, double delay) {}

  private final Map<Cell, Parts> parts = new HashMap<>();
  private double modelledSeconds = 1;
  private double observedSeconds = 1.5;

  double seconds(Cell cell) {
    Parts run = parts(cell);
    double cpu = run.cpu() * observedSeconds / modelledSeconds;
    return run.delay() + Math.max(run.wire(), cpu) + Math.min(run.wire(), cpu) / 4;
  }

  void observe(Cell cell, double seconds) {
    Parts run = parts(cell);
    // A run that waited for the wire says little about the processor.
    if (seconds - run.delay() > 1.5 * run.wire()) {
      modelledSeconds = MEMORY * modelledSeconds + run.cpu();
      observedSeconds = MEMORY * observedSeconds + seconds - run.delay();
    }
  }

  private Parts parts(Cell cell) {
    return parts.computeIfAbsent(cell, Forecast::model);
  }

  private static Parts model(Cell cell) {
    Cost cost = cell.on(Cell.ANY_LINK).copCost();
    boolean union = cell.method() != null;
    double bits = 8.0 * Math.max(cost.senderBytes(), cost.receiverBytes());
    double check = cell.n() * (CHECKED_ROW_SECONDS + CHECKED_BYTE_SECONDS * cell.bits() / 8);
    return new Parts(
        (union ? UNION_WIRE : 1) * bits / cell.bitsPerSecond(),
        (union ? UNION_CPU : 1) * (cost.seconds() + check) + SETUP_SECONDS,
        (union ? 2 : 1) * ROUND_TRIPS * (Link.parse(cell.link()).roundTrip().toNanos() / 1e9));
  }
}
