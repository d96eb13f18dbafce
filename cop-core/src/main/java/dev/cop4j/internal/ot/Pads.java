package dev.cop4j.internal.ot;

import dev.cop4j.internal.crypto.HashKeys;
import dev.cop4j.internal.crypto.Oracle;
import dev.cop4j.internal.kernel.AesKernels;
import dev.cop4j.internal.kernel.Block;
import dev.cop4j.internal.kernel.Layout;
import dev.cop4j.internal.kernel.RowKernels;
import dev.cop4j.internal.rows.RowBuffer;

/**
 * Hashes the keys of correlated OTs to uniform rows, which makes them random OTs. Each thread needs
 * its own instance; those made from one oracle give the same pads, also on the peer's side.
 *
 * <p>A row that fits one block takes the correlation-robust hash, which is enough for a key that is
 * fresh and used once. Any other row takes the tweakable hash, with the OT's number in the tweak.
 */
public final class Pads {
  private final AesKernels aes;
  private final RowKernels rows;
  private final Layout ring;
  private final HashKeys hashKeys;
  private long[] random = new long[0];

  public Pads(AesKernels aes, RowKernels rows, Oracle oracle, Layout ring) {
    this.aes = aes;
    this.rows = rows;
    this.ring = ring;
    this.hashKeys = new HashKeys(oracle, ring.randomBlocks());
  }

  /** Returns how many pads to make at a time, so that they are still in L1 when they are used. */
  public static int tileRows(Layout ring) {
    return Math.max(1, 1024 / ring.randomBlocks());
  }

  /**
   * Writes {@code count} pads to the first rows of {@code out}.
   *
   * @param firstKey where the first OT's key is among {@code keys}, in blocks
   * @param firstOt that OT's number, which no other OT hashed with this oracle may have
   * @param offset xored to each key: delta for the sender's second pad, and otherwise zero
   */
  public void hash(
      long[] keys, int firstKey, long firstOt, Block offset, RowBuffer out, int count) {
    run(keys, firstKey, firstOt, offset, out, count, ring.randomBlocks() > 1);
  }

  /**
   * As {@link #hash}, for keys that may be equal or related: it always takes the tweakable hash.
   */
  public void hashTweaked(
      long[] keys, int firstKey, long firstOt, Block offset, RowBuffer out, int count) {
    run(keys, firstKey, firstOt, offset, out, count, true);
  }

  private void run(
      long[] keys,
      int firstKey,
      long firstOt,
      Block offset,
      RowBuffer out,
      int count,
      boolean tweaked) {
    int width = ring.randomBlocks();
    boolean direct = ring.needsNoReduction();
    if (!direct && random.length < 2 * width * count) {
      random = new long[2 * width * count];
    }
    long[] blocks = direct ? out.words() : random;
    for (int done = 0, step; done < count; done += step) {
      long ot = firstOt + done;
      int at = 2 * (firstKey + done);
      step = hashKeys.sharing(ot, count - done);
      if (!tweaked) {
        aes.cr(hashKeys.keyOf(ot), keys, at, offset, blocks, 2 * done, step);
      } else {
        aes.tcr(hashKeys.keyOf(ot), keys, at, offset, ot, width, blocks, 2 * width * done, step);
      }
    }
    if (!direct) {
      rows.reduce(ring, random, out.words(), 0, count);
    }
  }
}
