package dev.cop4j.internal.routing;

import dev.cop4j.internal.Bits;
import dev.cop4j.internal.Workers;
import dev.cop4j.internal.kernel.ControlKernels;
import dev.cop4j.internal.kernel.Subnetwork;

/** What both routers do with the words of a {@link Subnetwork}. Nothing here shows their values. */
final class RoutingWords {
  /** The items that one short call covers. */
  static final int CHUNK = 1 << 16;

  interface Range {
    void run(int first, int count);
  }

  private RoutingWords() {}

  static void inChunks(Workers workers, int items, Range range) {
    workers.forEach(
        Bits.ceilDiv(items, CHUNK),
        (worker, i) -> range.run(i * CHUNK, Math.min(CHUNK, items - i * CHUNK)));
  }

  /** Returns the words of the whole network, in which the padding stays in place. */
  static int[] padded(int[] pi) {
    Topology network = new Topology(pi.length);
    int pad = network.pad();
    int[] words = new int[network.positions()];
    for (int i = 0; i < pad; i++) {
      words[i] = i;
    }
    for (int i = 0; i < pi.length; i++) {
      words[pad + i] = pi[i] + pad;
    }
    return words;
  }

  /** Interlaces the routed words of a subnetwork's two halves. */
  static void zip(Workers workers, Subnetwork net, int[] halves, int[] words) {
    int at = net.at();
    int half = net.switches();
    inChunks(
        workers,
        half,
        (first, count) -> {
          for (int i = first; i < first + count; i++) {
            words[at + 2 * i] = halves[at + i];
            words[at + 2 * i + 1] = halves[at + half + i];
          }
        });
  }

  /** Returns the control bits that the routed words of a whole network hold. */
  static long[] pack(Workers workers, ControlKernels kernels, int[] words) {
    Topology network = new Topology(words.length);
    long[] bits = new long[(int) Bits.ceilDiv(network.controlBits(), Long.SIZE)];
    inChunks(
        workers,
        words.length,
        (first, count) -> kernels.pack(words, network.levels(), bits, first, count));
    return bits;
  }
}
