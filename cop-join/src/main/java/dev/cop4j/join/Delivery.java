package dev.cop4j.join;

import dev.cop4j.error.PeerException;
import dev.cop4j.internal.wire.Agreement;
import dev.cop4j.internal.wire.Terms;

/** Who gets the result, as one party says it. */
enum Delivery {
  ME("the one who gets the result"),
  PEER("the one who gets nothing"),
  BOTH("one of two who get the result"),
  SHARES("one of two who get shares");

  private static final String TERM = "recipient";

  private final String words;

  Delivery(String words) {
    this.words = words;
  }

  Terms addTo(Terms terms) {
    return terms.tell(TERM, words);
  }

  void check(Agreement agreement) throws PeerException {
    Delivery matching = this == ME ? PEER : this == PEER ? ME : this;
    if (!agreement.peer(TERM).equals(matching.words)) {
      throw agreement.mismatch(TERM);
    }
  }
}
