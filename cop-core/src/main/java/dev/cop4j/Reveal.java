package dev.cop4j;

import dev.cop4j.internal.Heap;
import dev.cop4j.internal.Inside;
import dev.cop4j.internal.rows.RowBuffer;
import dev.cop4j.internal.session.Party;
import dev.cop4j.internal.wire.Terms;
import java.io.IOException;

/** Opens shared rows to the party, or both parties, that the two have agreed on. */
public final class Reveal {
  private static final String GIVER = "one who gives its share";
  private static final String TAKER = "one who gets the result";
  private static final String BOTH = "one of two who get the result";

  private Reveal() {}

  /** Gives this party's share to the peer, who calls {@link #toMe}. This party learns nothing. */
  public static void toPeer(Session session, Rows share) throws IOException {
    Party party = Inside.of(session);
    party.run(
        () -> {
          party.agree(terms(share).role(GIVER, TAKER));
          party.channel().sendRows(Inside.of(share), 0, share.size());
          return share;
        });
  }

  /** Returns the rows, while the peer calls {@link #toPeer}. */
  public static Rows toMe(Session session, Rows share) throws IOException {
    Party party = Inside.of(session);
    return party.run(() -> open(party, terms(share).role(TAKER, GIVER), Inside.of(share), false));
  }

  /** Returns the rows, and so does the peer's matching call. */
  public static Rows toBoth(Session session, Rows share) throws IOException {
    Party party = Inside.of(session);
    return party.run(() -> open(party, terms(share).role(BOTH, BOTH), Inside.of(share), true));
  }

  private static Rows open(Party party, Terms terms, RowBuffer own, boolean give)
      throws IOException {
    Heap.require(RowBuffer.heapBytes(own.ring(), own.size()));
    party.agree(terms);
    RowBuffer rows = new RowBuffer(own.ring(), own.size());
    if (give && party.isFirst()) {
      party.channel().sendRows(own, 0, own.size());
    }
    party.channel().receiveRows(rows, 0, own.size());
    if (give && !party.isFirst()) {
      party.channel().sendRows(own, 0, own.size());
    }
    party.math().add(rows, own, rows);
    return new Rows(rows);
  }

  private static Terms terms(Rows share) {
    return Terms.of("reveal")
        .same(Parameters.ROWS, share.size())
        .same(Parameters.RING, share.ring());
  }
}
