package dev.cop4j.network.internal;

import dev.cop4j.internal.Bits;
import dev.cop4j.internal.ot.CotReceiver;
import dev.cop4j.internal.routing.Topology;
import java.util.function.IntUnaryOperator;

/** Numbers the live switches, layer after layer. A switch's number is that of its OT. */
final class Schedule {
  private final Topology topology;

  /** The number of each layer's first switch, and at the end the number of all. */
  private final long[] starts;

  Schedule(Topology topology, IntUnaryOperator firstLive) {
    this.topology = topology;
    this.starts = new long[topology.layers() + 1];
    for (int layer = 0; layer < topology.layers(); layer++) {
      starts[layer + 1] = starts[layer] + topology.slots() - firstLive.applyAsInt(layer);
    }
  }

  long switches() {
    return starts[starts.length - 1];
  }

  /** Returns the switches from number {@code first} on, up to {@code most} or their layer's end. */
  Span span(long first, int most) {
    int layer = 0;
    while (starts[layer + 1] <= first) {
      layer++;
    }
    int left = (int) (starts[layer + 1] - first);
    int slot = topology.slots() - left;
    return new Span(
        topology.gapLog(layer),
        topology.pad(),
        slot,
        topology.controlBit(layer, slot),
        Math.min(most, left));
  }

  /** Returns the switches' settings in this order, as the choices of their OTs. */
  CotReceiver.Choices choices(long[] controlBits) {
    return (first, count, choices) -> {
      for (int done = 0; done < count; ) {
        Span span = span(first + done, count - done);
        Bits.copy(controlBits, span.controlBit(), choices, done, span.count());
        done += span.count();
      }
    };
  }
}
