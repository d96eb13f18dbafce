package dev.cop4j.internal.routing;

import dev.cop4j.internal.Workers;
import dev.cop4j.internal.kernel.Backend;
import dev.cop4j.internal.kernel.LoopingKernels;
import dev.cop4j.internal.kernel.Subnetwork;

/**
 * Sets the switches by looping. The lowest switch of every loop is left straight, which gives the
 * canonical control bits of Classic McEliece. The order of its memory accesses shows the
 * permutation.
 */
public final class LoopingRouter {
  private final Backend backend;
  private final Workers workers;

  public LoopingRouter(Backend backend, Workers workers) {
    this.backend = backend;
    this.workers = workers;
  }

  /** Returns the most heap that {@link #route} takes. */
  static long workingBytes(int n) {
    Topology network = new Topology(n);
    return DepthFirst.workingBytes(network) + network.slots();
  }

  public long[] route(int[] pi) {
    Looping looping = new Looping(new Topology(pi.length));
    return new DepthFirst(backend, LoopingKernels.MAX_FINISH_LOG, looping).route(workers, pi);
  }

  private final class Looping implements DepthFirst.Method {
    private final LoopingKernels kernels = LoopingKernels.of(backend);
    private final byte[] sides;

    Looping(Topology network) {
      this.sides = new byte[network.slots()];
    }

    @Override
    public void split(Workers team, Subnetwork net, int k, int[] words, int[] halves) {
      for (int i = 0; i < 1 << k; i++) {
        Subnetwork part = net.part(k, i);
        Chunks.run(
            team, part.switches(), (at, count) -> kernels.link(part, words, halves, at, count));
      }
      team.forEach(1 << k, (worker, i) -> loop(net.part(k, i), halves));
      for (int i = 0; i < 1 << k; i++) {
        Subnetwork part = net.part(k, i);
        Chunks.run(
            team,
            part.switches(),
            (at, count) -> kernels.split(part, words, sides, halves, at, count));
      }
    }

    private void loop(Subnetwork net, int[] links) {
      int[] state = new int[LoopingKernels.WALK_INTS];
      while (!kernels.walk(net, links, state, Chunks.SIZE)) {
        workers.checkpoint();
      }
      Chunks.run(
          Chunks.alone(workers),
          net.switches(),
          (at, count) -> kernels.settle(net, links, sides, at, count));
    }

    @Override
    public void finish(Workers alone, Subnetwork net, int[] words, int[] scratch) {
      kernels.finish(net, words, scratch);
    }
  }
}
