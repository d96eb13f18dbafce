package dev.cop4j.bench.paper;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One of the paper's tables or figures.
 *
 * @param id its name on the command line and in the CSV file
 * @param share its weight when the time is divided
 */
public record Exhibit(String id, String title, String note, int share, List<Panel> panels) {
  /** How a panel is drawn. */
  enum Style {
    /** The rows side by side, for one column. */
    DOTS,
    /** A line for each row, across the columns. */
    LINES,
    NO_CHART
  }

  /** A grid of one quantity, whose columns are values of {@code axis}. */
  record Panel(String title, Quantity quantity, String axis, Style style, List<Entry> entries) {
    List<String> rows() {
      return entries.stream().map(Entry::row).distinct().toList();
    }

    List<String> columns() {
      return entries.stream().map(Entry::column).distinct().toList();
    }

    List<Entry> row(String name) {
      return entries.stream().filter(entry -> entry.row().equals(name)).toList();
    }

    List<Entry> column(String name) {
      return entries.stream().filter(entry -> entry.column().equals(name)).toList();
    }
  }

  /** The paper's figure, if it gives one, and the cell that gives ours, or the two of a ratio. */
  record Entry(String row, String column, @Nullable Double paper, List<Cell> cells) {}

  /** Returns what must be run. A timed run gives its bytes too. */
  List<Cell> cells() {
    List<Cell> all =
        panels.stream()
            .flatMap(panel -> panel.entries().stream())
            .flatMap(entry -> entry.cells().stream())
            .distinct()
            .toList();
    Set<Cell> counted =
        all.stream()
            .filter(Cell::isTimed)
            .map(cell -> cell.on(Cell.ANY_LINK))
            .collect(Collectors.toSet());
    return all.stream().filter(cell -> !counted.contains(cell)).toList();
  }
}
