package dev.cop4j.join;

import dev.cop4j.Rows;
import java.util.List;

/**
 * One party's additive share of a result. On its own it says nothing of the cells; added to the
 * peer's, lane by lane in Z_2^64, it gives the cells in the layout that {@link Column} describes.
 *
 * <p>The rows work with {@link dev.cop4j.Shuffle}, {@link dev.cop4j.Permute} and {@link
 * dev.cop4j.Reveal}, and {@link Table#fromLanes} reads them once they are open.
 */
public final class SharedTable {
  private final List<Column> columns;
  private final Rows rows;

  SharedTable(List<Column> columns, Rows rows) {
    this.columns = List.copyOf(columns);
    this.rows = rows;
  }

  /** Returns the columns, which are the same for both parties. */
  public List<Column> columns() {
    return columns;
  }

  /** Returns the share, with each column's lanes in turn. */
  public Rows rows() {
    return rows;
  }

  /** Returns the lane of a column's flag. For a number, its sum counts the cells that have one. */
  public int flagLane(String column) {
    return Field.lanes(columns.subList(0, Column.require(columns, column)));
  }

  /** Returns the lane of a column's number, or the first of its text. */
  public int valueLane(String column) {
    return flagLane(column) + 1;
  }

  @Override
  public String toString() {
    return "SharedTable[" + rows.size() + " rows of " + columns + "]";
  }
}
