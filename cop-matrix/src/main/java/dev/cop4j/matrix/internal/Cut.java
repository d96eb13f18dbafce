package dev.cop4j.matrix.internal;

import dev.cop4j.internal.Bits;
import dev.cop4j.internal.routing.Topology;
import java.util.ArrayList;
import java.util.List;

/** The ways to cut the 2m - 1 layers of a network into 2 ceil(m / t) - 1 stages. */
public enum Cut {
  IN_OUTSIDE,
  OUT_INSIDE;

  List<Stage> stages(Topology network, int t) {
    int m = network.levels();
    int outer = Bits.ceilDiv(m, t) - 1;
    List<Stage> opening = new ArrayList<>();
    List<Stage> closing = new ArrayList<>();
    int layer = 0;
    for (int i = 0; i < outer; i++) {
      int bits = this == IN_OUTSIDE && i == 0 ? m - t * outer : t;
      opening.add(new Stage(network, layer, bits, layer, bits));
      closing.add(0, new Stage(network, network.layers() - layer - bits, bits, layer, bits));
      layer += bits;
    }
    int middleBits = Math.min(m, t);
    opening.add(
        new Stage(network, layer, network.layers() - 2 * layer, m - middleBits, middleBits));
    opening.addAll(closing);
    return opening;
  }
}
