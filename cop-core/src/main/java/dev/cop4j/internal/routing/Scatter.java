package dev.cop4j.internal.routing;

import dev.cop4j.internal.Bits;
import dev.cop4j.internal.Workers;
import dev.cop4j.internal.kernel.Backend;
import java.util.Arrays;

/**
 * Moves value i to place {@code keys[i]} obliviously, by sorting words that have the key above the
 * value. Values of several lists share a word where they fit.
 */
final class Scatter {
  private final Sorter sorter;
  private final Workers workers;
  private final int waysLog;
  private final int keyBits;
  private final long[] words;

  /** With {@code waysLog} above 0, keys count the places of one of 2^waysLog interlaced lists. */
  Scatter(Backend backend, Workers workers, int n, int waysLog) {
    this.sorter = new Sorter(backend, workers);
    this.workers = workers;
    this.waysLog = waysLog;
    this.keyBits = Bits.ceilLog2(n) - waysLog;
    this.words = new long[n];
  }

  /** Moves values of up to 32 bits in place. */
  void move(int[] keys, int valueBits, int[]... lists) {
    int together = (Long.SIZE - 1 - keyBits) / valueBits;
    for (int i = 0; i < lists.length; i += together) {
      int[][] some = Arrays.copyOfRange(lists, i, Math.min(lists.length, i + together));
      Chunks.run(
          workers, words.length, (at, count) -> decorate(keys, valueBits, some, at, at + count));
      sorter.sort(words, waysLog);
      Chunks.run(workers, words.length, (at, count) -> undecorate(valueBits, some, at, at + count));
    }
  }

  private void decorate(int[] keys, int valueBits, int[][] lists, int first, int end) {
    for (int i = first; i < end; i++) {
      words[i] = keys[i];
    }
    for (int[] list : lists) {
      for (int i = first; i < end; i++) {
        words[i] = (words[i] << valueBits) | Integer.toUnsignedLong(list[i]);
      }
    }
  }

  private void undecorate(int valueBits, int[][] lists, int first, int end) {
    long mask = Bits.mask(valueBits);
    int shift = valueBits * lists.length;
    for (int[] list : lists) {
      shift -= valueBits;
      for (int i = first; i < end; i++) {
        list[i] = (int) ((words[i] >>> shift) & mask);
      }
    }
  }
}
