package dev.cop4j.internal.routing;

import dev.cop4j.internal.Bits;
import dev.cop4j.internal.Indices;
import dev.cop4j.internal.Workers;
import dev.cop4j.internal.kernel.Backend;
import java.util.Arrays;

/**
 * Sets the switches by looping. Every loop starts at the lowest unset switch and leaves it
 * straight, which gives the canonical control bits of Classic McEliece.
 */
public final class LoopingRouter {
  private final Workers workers;

  public LoopingRouter(Backend backend, Workers workers) {
    this.workers = workers;
  }

  public long[] route(int[] pi) {
    Topology network = new Topology(pi.length);
    long[] bits = new long[(int) Bits.ceilDiv(network.controlBits(), Long.SIZE)];
    int pad = network.pad();
    int[] p = new int[network.positions()];
    Arrays.setAll(p, i -> i < pad ? i : pi[i - pad] + pad);
    for (int k = 0; k < network.levels(); k++) {
      workers.checkpoint();
      int gap = 1 << k;
      int[] inverse = Indices.invert(p);
      int[] side = new int[p.length];
      Arrays.fill(side, -1);
      for (int slot = 0; slot < network.slots(); slot++) {
        int lo = Topology.lowerPosition(slot, k);
        for (int x = lo; side[x] < 0; x = p[inverse[x ^ gap] ^ gap]) {
          side[x] = 0;
          side[x ^ gap] = 1;
        }
        Bits.write(bits, network.controlBit(k, slot), 1, side[lo]);
      }
      for (int slot = 0; slot < network.slots(); slot++) {
        int lo = Topology.lowerPosition(slot, k);
        int swap = side[p[lo]];
        Bits.write(bits, network.controlBit(network.layers() - 1 - k, slot), 1, swap);
        int upper = p[lo + gap * (1 - swap)];
        p[lo] = p[lo + gap * swap] & ~gap;
        p[lo + gap] = upper | gap;
      }
    }
    return bits;
  }
}
