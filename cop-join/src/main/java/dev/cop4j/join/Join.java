package dev.cop4j.join;

import dev.cop4j.CopProtocol;
import dev.cop4j.Reveal;
import dev.cop4j.Rows;
import dev.cop4j.Session;
import dev.cop4j.internal.Inside;
import dev.cop4j.internal.cop.Offer;
import dev.cop4j.internal.rows.RowBuffer;
import dev.cop4j.internal.session.Party;
import dev.cop4j.join.internal.Lanes;
import java.io.IOException;

/**
 * An inner join of two parties' tables on equal keys, many-to-one or one-to-one. Each party states
 * its side as a {@link Query}, and by its choice of call, who is to get the result.
 *
 * <pre>{@code
 * Table result = Join.toMe(session, NetworkCop.waksman(), query); // one party
 * Join.toPeer(session, NetworkCop.waksman(), query);              // the other
 * }</pre>
 *
 * <p>Whoever gets the result, both learn each table's number of rows, the name, type and width of
 * each column in use, and the number of joined rows. That number is a sum of how often the many
 * side has each key, so with skewed keys it can tell that side which of them matched. Joined rows
 * come in an order that neither party can tie to its own, and groups sorted by their labels.
 *
 * <p>Before any data moves, every call throws {@link dev.cop4j.error.MismatchException} on both
 * sides if both are the many side, the queries or the recipients differ, or a sum could overflow 64
 * bits. A session that asks for constant time is refused, since keys go into hash tables.
 */
public final class Join {
  private Join() {}

  /** Returns the result, while the peer calls {@link #toPeer}. */
  public static Table toMe(Session session, CopProtocol protocol, Query query) throws IOException {
    return take(session, protocol, query, Delivery.ME);
  }

  /** Returns the result, and so does the peer's matching call. */
  public static Table toBoth(Session session, CopProtocol protocol, Query query)
      throws IOException {
    return take(session, protocol, query, Delivery.BOTH);
  }

  /**
   * Gives the result to the peer, who calls {@link #toMe}, and returns the number of joined rows.
   */
  public static int toPeer(Session session, CopProtocol protocol, Query query) throws IOException {
    return run(
        session,
        protocol,
        query,
        Delivery.PEER,
        (contract, joined) -> {
          if (query.groups.isEmpty()) {
            Reveal.toPeer(session, share(query, contract, joined));
          } else {
            Aggregates.giveGroups(session, contract, joined);
          }
          return joined.size();
        });
  }

  /**
   * Returns this party's share of the result, while the peer makes the same call.
   *
   * @throws IllegalArgumentException if the query has groups, which some party would have to see
   */
  public static SharedTable toShares(Session session, CopProtocol protocol, Query query)
      throws IOException {
    if (!query.groups.isEmpty()) {
      throw new IllegalArgumentException("groups cannot stay in shares; one party must see them");
    }
    return run(
        session,
        protocol,
        query,
        Delivery.SHARES,
        (contract, joined) ->
            new SharedTable(
                contract.resultColumns(query.aggregates, Delivery.SHARES),
                share(query, contract, joined)));
  }

  private static Table take(Session session, CopProtocol protocol, Query query, Delivery delivery)
      throws IOException {
    boolean both = delivery == Delivery.BOTH;
    return run(
        session,
        protocol,
        query,
        delivery,
        (contract, joined) -> {
          RowBuffer opened =
              query.groups.isEmpty()
                  ? Lanes.open(session, share(query, contract, joined), both)
                  : Aggregates.takeGroups(session, contract, joined, both);
          return Table.opened(contract.resultColumns(query.aggregates, delivery), opened);
        });
  }

  private static Rows share(Query query, Contract contract, JoinedRows joined) {
    return query.aggregates ? Aggregates.totals(contract, joined) : joined.labels();
  }

  private interface Ending<T> {
    T run(Contract contract, JoinedRows joined) throws IOException;
  }

  private static <T> T run(
      Session session, CopProtocol protocol, Query query, Delivery delivery, Ending<T> ending)
      throws IOException {
    Party party = Inside.of(session);
    if (party.constantTime()) {
      throw new IllegalArgumentException(
          "a join cannot run in constant time, as it puts its keys into hash tables");
    }
    Offer offer = Offer.of(party, Inside.of(protocol)).forRing(Lanes.ring(1));
    return party.run(
        () -> {
          Contract contract = Contract.agree(party, offer, query, delivery);
          return ending.run(contract, JoinedRows.compute(party, contract, query.keys));
        });
  }
}
