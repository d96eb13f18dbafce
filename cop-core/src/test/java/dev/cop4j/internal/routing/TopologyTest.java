package dev.cop4j.internal.routing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TopologyTest {
  private static long waksman(int n) {
    return n < 2 ? 0 : waksman((n + 1) / 2) + waksman(n / 2) + n - 1;
  }

  /** B(n) in section 5.1 of the COP paper. */
  private static long benes(int n) {
    return n < 4 ? waksman(n) : benes((n + 1) / 2) + benes(n / 2) + n / 2 * 2L;
  }

  private static IntStream sizes() {
    return IntStream.concat(IntStream.rangeClosed(0, 1100), IntStream.of(65_535, 65_537, 1 << 20));
  }

  @Test
  void hasWaksmansNumberOfSwitches() {
    sizes().forEach(n -> assertThat(new Topology(n).switches()).as("%d", n).isEqualTo(waksman(n)));
    assertThat(new Topology(1_000_000).switches()).isEqualTo(18_951_425);
    assertThat(new Topology(1 << 28).switches()).isEqualTo(27 * (1L << 28) + 1);
  }

  @Test
  void hasBenesNumberOfSwitchesForTheBaselines() {
    for (int n : sizes().toArray()) {
      Topology network = new Topology(n);
      long switches = 0;
      for (int layer = 0; layer < network.layers(); layer++) {
        assertThat(network.firstLiveInBenes(layer)).isLessThanOrEqualTo(network.firstLive(layer));
        switches += network.slots() - network.firstLiveInBenes(layer);
      }
      assertThat(switches).as("%d", n).isEqualTo(benes(n));
    }
  }
}
