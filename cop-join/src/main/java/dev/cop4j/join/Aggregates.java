package dev.cop4j.join;

import dev.cop4j.ResultTo;
import dev.cop4j.Reveal;
import dev.cop4j.Rows;
import dev.cop4j.Session;
import dev.cop4j.error.PeerException;
import dev.cop4j.internal.Indices;
import dev.cop4j.internal.Inside;
import dev.cop4j.internal.rows.RowBuffer;
import dev.cop4j.internal.session.Party;
import dev.cop4j.join.internal.Distinct;
import dev.cop4j.join.internal.GroupSums;
import dev.cop4j.join.internal.Lanes;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts, sums and groups of the joined rows. Both parties know how many of those there are. */
final class Aggregates {
  private Aggregates() {}

  /** Returns a share of the one row of an aggregate without groups. It takes no message. */
  static Rows totals(Contract contract, JoinedRows joined) {
    Rows share = Lanes.zeros(2 + 2 * contract.sums().size(), 1);
    // The flags and the count are public, so one party's share is all of them.
    long own = contract.isLeft() ? 1 : 0;
    RowBuffer sums =
        joined.sums().map(rows -> Inside.of(GroupSums.locally(rows, row -> 0, 1))).orElse(null);
    writeFigures(Inside.of(share), 0, 0, own, own * joined.size(), sums);
    return share;
  }

  /**
   * Returns the groups in the order of their labels, as lanes, if this party is to see them. The
   * joined rows are in an order that neither party knows, so opening each one's label shows only
   * how often it occurs.
   */
  static Optional<RowBuffer> groups(
      Session session, Contract contract, JoinedRows joined, ResultTo to) throws IOException {
    Optional<Rows> labels = Reveal.run(session, joined.labels(), to);
    if (labels.isPresent()) {
      return Optional.of(take(session, contract, joined, Inside.of(labels.get()), to));
    }
    if (joined.sums().isPresent()) {
      GroupSums.give(Inside.of(session), contract.plan(), joined.sums().get());
    }
    return Optional.empty();
  }

  private static RowBuffer take(
      Session session, Contract contract, JoinedRows joined, RowBuffer labels, ResultTo to)
      throws IOException {
    Party party = Inside.of(session);
    int labelLanes = labels.ring().words();
    Distinct distinct = Distinct.of(labels.words(), labelLanes, labels.size(), party.random());
    int[] sorted = sort(contract, labels, distinct.firstRows());
    int[] groupOf = Indices.gather(Indices.invert(sorted), distinct.classes());
    int groups = sorted.length;

    RowBuffer sums = joined.sums().orElse(null);
    if (sums != null) {
      sums =
          to == ResultTo.BOTH
              ? Inside.of(
                  Reveal.run(session, GroupSums.locally(sums, row -> groupOf[row], groups), to)
                      .orElseThrow())
              : GroupSums.take(party, contract.plan(), sums, groupOf, groups);
    }

    int[] counts = new int[groups];
    for (int group : groupOf) {
      counts[group]++;
    }
    RowBuffer result =
        new RowBuffer(Lanes.ring(labelLanes + 2 + 2 * contract.sums().size()), groups);
    for (int group = 0; group < groups; group++) {
      int example = labels.at(distinct.firstRows()[sorted[group]]);
      System.arraycopy(labels.words(), example, result.words(), result.at(group), labelLanes);
      writeFigures(result, group, labelLanes, 1, counts[group], sums);
    }
    return result;
  }

  /** Returns the positions in {@code rows}, in the order of those rows' labels. */
  private static int[] sort(Contract contract, RowBuffer labels, int[] rows) throws PeerException {
    Rows distinct = Lanes.select(labels, rows, Indices.identity(labels.ring().words()));
    List<Column> columns = contract.labels().stream().map(Contract.Item::column).toList();
    Table table = Table.opened(columns, Inside.of(distinct));
    Comparator<Integer> order =
        (x, y) -> {
          int sign = 0;
          for (int column = 0; column < columns.size() && sign == 0; column++) {
            sign = table.cells(column).compare(x, y);
          }
          return sign;
        };
    return IntStream.range(0, rows.length).boxed().sorted(order).mapToInt(i -> i).toArray();
  }

  /** Writes a row's count and sums, each after its flag, from {@code lane} on. */
  private static void writeFigures(
      RowBuffer result, int row, int lane, long flag, long count, @Nullable RowBuffer sums) {
    int at = result.at(row) + lane;
    result.words()[at++] = flag;
    result.words()[at++] = count;
    for (int i = 0; sums != null && i < sums.ring().words(); i++) {
      result.words()[at++] = flag;
      result.words()[at++] = sums.words()[sums.at(row) + i];
    }
  }
}
