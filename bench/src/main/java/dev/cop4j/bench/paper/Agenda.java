package dev.cop4j.bench.paper;

import dev.cop4j.transport.Link;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the next cell. Each exhibit offers its cheapest, and the one whose time would then be
 * least for its share goes first, so all of them fill evenly wherever the run stops.
 */
final class Agenda {
  /** The paper's main protocol goes before cells that are up to this much cheaper. */
  private static final double HEADLINE = 4;

  /** A cell starts only if it could take this much longer than expected, and still end in time. */
  private static final double MARGIN = 1.5;

  /** A cell as it is to be run, and the exhibit that it is run for. */
  record Turn(Exhibit exhibit, Cell cell) {}

  private final Map<Exhibit, List<Cell>> wanted = new LinkedHashMap<>();
  private final Map<Cell, Long> tooLarge = new LinkedHashMap<>();
  private final Map<String, Double> spent = new HashMap<>();
  private final Journal journal;
  private final Forecast forecast;
  private final @Nullable Link realLink;

  Agenda(List<Exhibit> exhibits, Journal journal, Forecast forecast, Reproduction.Limits limits) {
    this.journal = journal;
    this.forecast = forecast;
    this.realLink = limits.realLink();
    for (Exhibit exhibit : exhibits) {
      List<Cell> cells = exhibit.cells().stream().filter(this::suitsLink).toList();
      for (Cell cell : cells) {
        long heap = cell.heapBytes(limits.threads());
        journal.line(cell).ifPresent(line -> charge(exhibit, line.wallSeconds()));
        if (heap > limits.heapBytes() && journal.line(cell).isEmpty()) {
          tooLarge.put(cell, heap);
        }
      }
      wanted.put(exhibit, cells.stream().filter(cell -> !tooLarge.containsKey(cell)).toList());
    }
  }

  private boolean suitsLink(Cell cell) {
    return realLink == null || !cell.isTimed() || cell.link().equals(realLink.toString());
  }

  /** Returns the cells that the heap rules out, with what each needs. */
  Map<Cell, Long> tooLarge() {
    return tooLarge;
  }

  List<Cell> pending() {
    return wanted.values().stream().flatMap(this::pending).distinct().toList();
  }

  private Stream<Cell> pending(List<Cell> cells) {
    return cells.stream()
        .filter(cell -> journal.line(cell).isEmpty())
        .map(cell -> realLink == null ? cell : cell.on(realLink.toString()));
  }

  Optional<Turn> next(double secondsLeft) {
    return wanted.entrySet().stream()
        .flatMap(
            exhibit ->
                pending(exhibit.getValue())
                    .filter(cell -> MARGIN * forecast.seconds(cell) <= secondsLeft)
                    .min(Comparator.comparingDouble(this::price))
                    .map(cell -> new Turn(exhibit.getKey(), cell))
                    .stream())
        .min(Comparator.comparingDouble(this::loadAfter));
  }

  void charge(Exhibit exhibit, double seconds) {
    spent.merge(exhibit.id(), seconds, Double::sum);
  }

  private double price(Cell cell) {
    return forecast.seconds(cell) / (cell.protocol().equals("network") ? HEADLINE : 1);
  }

  /** An exhibit with nothing to show goes before all that have something. */
  private double loadAfter(Turn turn) {
    Double before = spent.get(turn.exhibit().id());
    return before == null ? 0 : (before + forecast.seconds(turn.cell())) / turn.exhibit().share();
  }
}
