package dev.cop4j.cli.bench;

import dev.cop4j.Ring;
import dev.cop4j.bench.Catalog;
import dev.cop4j.bench.Job;
import dev.cop4j.cli.common.BadInputException;
import dev.cop4j.cli.common.Converters;
import dev.cop4j.cli.common.ProtocolOptions;
import dev.cop4j.transport.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What to measure. Each combination of the lists is one job. */
final class JobOptions {
  private static final List<Integer> TOUR = List.of(1 << 12, 1 << 16, 1 << 20);
  private static final int USUAL_BITS = 128;

  @Parameters(
      arity = "0..1",
      paramLabel = "TASK",
      description = "cop (the default) makes a COP; permute times the online step alone.")
  @Nullable String task;

  @Option(
      names = "--n",
      split = ",",
      paramLabel = "N",
      converter = Converters.Count.class,
      description = "Numbers of rows; by default 2^20, and without a TASK also 2^12 and 2^16.")
  @Nullable List<Integer> sizes;

  @Option(
      names = "--bits",
      split = ",",
      paramLabel = "L",
      converter = Converters.Count.class,
      description = "Widths of a value; 128 by default.")
  @Nullable List<Integer> widths;

  @Option(
      names = "--ring",
      paramLabel = "RING",
      description = "xor (the default), z64, z32 or p:PRIME.")
  String ring = "xor";

  @Option(names = "--columns", paramLabel = "K", description = "The values in a row; 1 by default.")
  @Nullable Integer columns;

  @Option(
      names = "--protocol",
      split = ",",
      paramLabel = "NAME",
      completionCandidates = ProtocolOptions.ProtocolNames.class,
      description = "COP protocols: ${COMPLETION-CANDIDATES}.")
  @Nullable List<String> protocols;

  @Option(names = "--block", paramLabel = "T", description = "The block size of a matrix protocol.")
  @Nullable Integer block;

  @Option(
      names = "--ot",
      split = ",",
      paramLabel = "NAME",
      completionCandidates = ProtocolOptions.OtNames.class,
      description = "OT extensions: ${COMPLETION-CANDIDATES}.")
  @Nullable List<String> ots;

  @Option(
      names = "--bandwidth",
      paramLabel = "RATE",
      converter = Converters.Rate.class,
      description = "The rate that auto plans for; by default the emulated link's, or 1gbit.")
  @Nullable Long bitsPerSecond;

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "The runs that count; by default 1 to 25, as time allows.")
  @Nullable Integer runs;

  @Option(
      names = "--warmup",
      paramLabel = "N",
      description = "The runs before those; by default a few seconds' worth.")
  @Nullable Integer warmup;

  /** Returns the jobs, having checked all of them. */
  List<Job> jobs(Link link) {
    long rate =
        Objects.requireNonNullElse(
            bitsPerSecond, link.equals(Link.LOOPBACK) ? 1_000_000_000L : link.bitsPerSecond());
    String name = Objects.requireNonNullElse(task, "cop");
    List<Job> jobs = new ArrayList<>();
    for (String protocol : Objects.requireNonNullElse(protocols, List.of(Catalog.AUTO))) {
      for (String ot : Objects.requireNonNullElse(ots, List.of(Catalog.AUTO))) {
        for (Ring row : rings()) {
          for (int n : Objects.requireNonNullElse(sizes, task == null ? TOUR : List.of(1 << 20))) {
            jobs.add(
                new Job(name, protocol, block, ot, n, row.toString(), rate, runs, warmup)
                    .checked());
          }
        }
      }
    }
    if (jobs.isEmpty()) {
      throw new BadInputException("one of --n, --bits, --protocol and --ot is an empty list");
    }
    return jobs;
  }

  private List<Ring> rings() {
    int count = Objects.requireNonNullElse(columns, 1);
    if (ring.equals("xor")) {
      return Objects.requireNonNullElse(widths, List.of(USUAL_BITS)).stream()
          .map(bits -> Ring.xor(bits).withColumns(count))
          .toList();
    }
    Ring named = Ring.parse(ring);
    Ring row = columns == null ? named : named.withColumns(count);
    return widths == null ? List.of(row) : widths.stream().map(bits -> fill(row, bits)).toList();
  }

  /** This ring's values have a width of their own, so --bits can only mean the whole row's. */
  private Ring fill(Ring row, int bits) {
    int each = row.bitsPerColumn();
    if (bits == each || bits == each * row.columns()) {
      return row;
    }
    if (columns != null || row.columns() > 1 || bits % each != 0) {
      throw new BadInputException(
          "--bits " + bits + " does not fit the ring " + row + "; give --columns alone");
    }
    return row.withColumns(bits / each);
  }
}
