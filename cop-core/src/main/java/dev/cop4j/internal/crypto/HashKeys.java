package dev.cop4j.internal.crypto;

import dev.cop4j.internal.Bits;
import dev.cop4j.internal.kernel.Block;

/**
 * The public AES keys of one use of a fixed-key hash. The key changes every 2^20 blocks, after Guo,
 * Katz, Wang, Weng and Yu (2020): with Q blocks hashed under one key, delta can be searched for in
 * 2^128 / Q steps. An item is never split, so a pad of more blocks has one key: the widest, in a
 * prime ring, has 3 * 2^20. One thread uses an instance.
 */
public final class HashKeys {
  private static final int BLOCKS_LOG = 20;

  private final Oracle oracle;
  private final int itemsLog;
  private long epoch = -1;
  private Block key = Block.ZERO;

  /** Creates the keys for items, such as pads or trees, that hash so many blocks each. */
  public HashKeys(Oracle oracle, long blocksPerItem) {
    this.oracle = oracle;
    this.itemsLog = Math.max(0, BLOCKS_LOG - Bits.ceilLog2(blocksPerItem));
  }

  public Block keyOf(long item) {
    if (item >>> itemsLog != epoch) {
      epoch = item >>> itemsLog;
      key = oracle.block("aes", Oracle.field(epoch));
    }
    return key;
  }

  /** Returns how many of {@code count} items, from {@code item} on, share its key. */
  public int sharing(long item, int count) {
    return (int) Math.min(count, (((item >>> itemsLog) + 1) << itemsLog) - item);
  }
}
