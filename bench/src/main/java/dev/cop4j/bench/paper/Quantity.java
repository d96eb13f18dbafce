package dev.cop4j.bench.paper;

import dev.cop4j.Cost;
import dev.cop4j.bench.Result;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** What a panel shows, and how our figure for it follows from a result or from the cost model. */
enum Quantity {
  SECONDS("s"),
  OFFLINE_SECONDS("s"),
  ONLINE_SECONDS("s"),
  MEGABYTES("MB"),
  MEBIBYTES("MiB"),
  ONLINE_MEBIBYTES("MiB"),
  BYTE_RATIO("ratio");

  /** One of our figures. */
  record Figure(double value, boolean measured) {}

  private static final double MEGA = 1e6;
  private static final double MEBI = 1 << 20;

  final String unit;

  Quantity(String unit) {
    this.unit = unit;
  }

  /** Returns our figure, if there is a measurement or a model. A ratio needs both its cells. */
  Optional<Figure> of(List<Cell> cells, Journal journal) {
    Optional<Figure> first = of(cells.get(0), journal);
    if (this != BYTE_RATIO) {
      return first;
    }
    return first.flatMap(
        over ->
            of(cells.get(1), journal)
                .map(
                    under ->
                        new Figure(
                            over.value() / under.value(), over.measured() && under.measured())));
  }

  private Optional<Figure> of(Cell cell, Journal journal) {
    Optional<Result> result = journal.find(cell);
    if (result.isPresent()) {
      return Optional.of(new Figure(measured(result.get()), true));
    }
    if (cell.method() != null) {
      return Optional.empty();
    }
    Cost cost = cell.copCost();
    double megabytes = (cost.senderBytes() + cost.receiverBytes()) / MEGA;
    return Optional.of(new Figure(this == SECONDS ? cost.seconds() : megabytes, false));
  }

  private double measured(Result result) {
    long bytes = result.senderBytes() + result.receiverBytes();
    return switch (this) {
      case SECONDS -> result.seconds();
      case OFFLINE_SECONDS -> Objects.requireNonNull(result.offlineSeconds());
      case ONLINE_SECONDS -> Objects.requireNonNull(result.onlineSeconds());
      case MEGABYTES, BYTE_RATIO -> bytes / MEGA;
      case MEBIBYTES -> bytes / MEBI;
      case ONLINE_MEBIBYTES -> Objects.requireNonNull(result.onlineBytes()) / MEBI;
    };
  }
}
