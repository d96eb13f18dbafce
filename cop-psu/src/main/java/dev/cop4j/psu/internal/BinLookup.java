package dev.cop4j.psu.internal;

import dev.cop4j.internal.kernel.Block;
import dev.cop4j.internal.kernel.Bounds;
import dev.cop4j.internal.kernel.Layout;
import dev.cop4j.internal.ot.OtKind;
import dev.cop4j.internal.rows.RowBuffer;
import dev.cop4j.internal.session.Party;
import java.io.IOException;

/**
 * An oblivious lookup for each bin of a cuckoo table: the programmable OPRF of Pinkas, Schneider,
 * Tkachenko and Yanai (2019). The provider has a value v(y, j) for each of its items y and each of
 * that item's three bins j. If the table holds y in bin j, its owner gets v(y, j); for any other
 * bin it gets a random row. It cannot tell which, provided that every bit of v is uniform to it.
 *
 * <p>The owner queries a batched OPRF at its bins' contents. The provider sends an OKVS from (y, j)
 * to v(y, j) ^ F_j(y). The key (y, j) is the digest with j xored in, so items must be digests.
 */
public final class BinLookup {
  /** The provider's values. */
  public interface Values {
    /** Xors v(item, bin) into the row that starts at word {@code at}. */
    void xorInto(int item, int bin, long[] rows, int at);
  }

  private BinLookup() {}

  /** Returns the most heap that {@link #query} takes, with its result. */
  public static long queryBytes(int bins, int providerBound, Layout ring) {
    return 2L * Block.BYTES * bins
        + RowBuffer.heapBytes(ring, bins)
        + Okvs.decodingBytes(pairs(providerBound), bins, ring);
  }

  /** Returns the most heap that {@link #provide} takes. */
  public static long provideBytes(int bins, int bound, Layout ring) {
    long pairs = pairs(bound);
    return BatchedOprf.keyBytes(bins, pairs)
        + pairs * (Integer.BYTES + Block.BYTES + (long) Long.BYTES * ring.words())
        + Okvs.encodingBytes(pairs, ring);
  }

  /**
   * Runs the side of the table's owner, and returns a row for each bin.
   *
   * @param table what {@link Cuckoo#place} made of the digests
   * @param providerBound the public bound on the provider's items
   */
  public static RowBuffer query(
      Party party, OtKind ot, int[] table, long[] digests, int providerBound, Layout ring)
      throws IOException {
    long[] contents = Cuckoo.contents(table, digests, party.random());
    RowBuffer masks = BatchedOprf.query(party, ot, contents, pairs(providerBound), ring);
    for (int bin = 0; bin < table.length; bin++) {
      contents[2 * bin] ^= bin;
    }
    RowBuffer rows = Okvs.receive(party, pairs(providerBound), contents, ring);
    Words.xor(masks.words(), rows.words());
    return rows;
  }

  /** Runs the provider's side, on at most {@code bound} distinct digests. */
  public static void provide(
      Party party, OtKind ot, Cuckoo cuckoo, long[] digests, int bound, Layout ring, Values values)
      throws IOException {
    Bounds.require(digests.length / 2 <= bound, "there are more items than their bound");
    int[] bins = cuckoo.choices(party.backend(), digests);
    long[] keys = new long[2 * bins.length];
    for (int i = 0; i < bins.length; i++) {
      keys[2 * i] = digests[2 * (i / Cuckoo.WAYS)];
      keys[2 * i + 1] = digests[2 * (i / Cuckoo.WAYS) + 1];
    }
    RowBuffer masked =
        BatchedOprf.hold(party, ot, cuckoo.bins(), pairs(bound)).evaluate(party, bins, keys, ring);
    for (int i = 0; i < bins.length; i++) {
      values.xorInto(i / Cuckoo.WAYS, bins[i], masked.words(), masked.at(i));
      keys[2 * i] ^= bins[i];
    }
    Okvs.send(party, pairs(bound), keys, masked);
  }

  private static long pairs(int bound) {
    return (long) Cuckoo.WAYS * bound;
  }
}
