package dev.cop4j.internal.routing;

import static dev.cop4j.internal.routing.RoutingWords.CHUNK;
import static dev.cop4j.internal.routing.RoutingWords.inChunks;

import dev.cop4j.internal.Bits;
import dev.cop4j.internal.Workers;
import dev.cop4j.internal.kernel.Backend;
import dev.cop4j.internal.kernel.ControlKernels;
import dev.cop4j.internal.kernel.LoopingKernels;
import dev.cop4j.internal.kernel.Subnetwork;

/**
 * Sets the switches by looping. The lowest switch of every loop is left straight, which gives the
 * canonical control bits of Classic McEliece.
 *
 * <p>Looping waits for memory, so it goes depth first on compact subnetworks, and all but the outer
 * levels run in cache.
 */
public final class LoopingRouter {
  private final LoopingKernels kernels;
  private final ControlKernels control;
  private final Workers workers;

  public LoopingRouter(Backend backend, Workers workers) {
    this.kernels = LoopingKernels.of(backend);
    this.control = ControlKernels.of(backend);
    this.workers = workers;
  }

  /** Returns the most heap that {@link #route} takes. */
  static long workingBytes(int n) {
    Topology network = new Topology(n);
    return network.controlBits() / Byte.SIZE
        + 2L * Integer.BYTES * network.positions()
        + network.slots();
  }

  public long[] route(int[] pi) {
    int[] words = RoutingWords.padded(pi);
    Subnetwork whole = new Subnetwork(0, Bits.ceilLog2(words.length), 0);
    route(workers, whole, words, new int[words.length], new byte[whole.switches()]);
    return RoutingWords.pack(workers, control, words);
  }

  /** The team shares the outer levels, until there are enough subnetworks for each to take some. */
  private void route(Workers team, Subnetwork net, int[] words, int[] scratch, byte[] sides) {
    if (net.log() <= LoopingKernels.MAX_FINISH_LOG) {
      kernels.finish(net, words, scratch);
      return;
    }
    int shared =
        Math.min(1 + Bits.ceilLog2(team.threads()), net.log() - LoopingKernels.MAX_FINISH_LOG);
    int[][] buffers = {words, scratch};
    for (int k = 0; k < shared; k++) {
      level(team, net, k, buffers[k & 1], buffers[~k & 1], sides);
    }
    int[] inner = buffers[shared & 1];
    int[] spare = buffers[~shared & 1];
    Workers alone = new Workers(1, workers::checkpoint);
    team.forEach(
        1 << shared, (worker, i) -> route(alone, net.part(shared, i), inner, spare, sides));
    for (int k = shared - 1; k >= 0; k--) {
      for (int i = 0; i < 1 << k; i++) {
        RoutingWords.zip(team, net.part(k, i), buffers[~k & 1], buffers[k & 1]);
      }
    }
  }

  /** Sets the outer layers of the subnetworks that are k levels inside {@code net}. */
  private void level(Workers team, Subnetwork net, int k, int[] words, int[] halves, byte[] sides) {
    for (int i = 0; i < 1 << k; i++) {
      Subnetwork part = net.part(k, i);
      inChunks(team, part.switches(), (at, count) -> kernels.link(part, words, halves, at, count));
    }
    team.forEach(1 << k, (worker, i) -> loop(net.part(k, i), halves, sides));
    for (int i = 0; i < 1 << k; i++) {
      Subnetwork part = net.part(k, i);
      inChunks(
          team,
          part.switches(),
          (at, count) -> kernels.split(part, words, sides, halves, at, count));
    }
  }

  private void loop(Subnetwork net, int[] links, byte[] sides) {
    int[] state = new int[LoopingKernels.WALK_INTS];
    while (!kernels.walk(net, links, state, CHUNK)) {
      workers.checkpoint();
    }
    for (int at = 0; at < net.switches(); at += CHUNK) {
      workers.checkpoint();
      kernels.settle(net, links, sides, at, Math.min(CHUNK, net.switches() - at));
    }
  }
}
