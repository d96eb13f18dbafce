package dev.cop4j.network.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cop4j.internal.routing.Topology;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ScheduleTest {
  @Property(seed = "1", tries = 200)
  void eachLiveSwitchComesOnceAndAfterThoseThatFeedIt(
      @ForAll @IntRange(max = 700) int n,
      @ForAll @IntRange(max = 11) int blockLog,
      @ForAll @IntRange(min = 1, max = 100) int most) {
    Topology network = new Topology(n);
    Schedule schedule = new Schedule(network, network::firstLive, blockLog);
    assertThat(schedule.switches()).isEqualTo(network.switches());
    int[] layersDone = new int[n];
    for (long first = 0; first < schedule.switches(); ) {
      Span span = schedule.span(first, most);
      int layer = (int) (span.controlBit() / network.slots());
      assertThat(span.slot()).isGreaterThanOrEqualTo(network.firstLive(layer));
      for (int i = 0; i < span.count(); i++) {
        for (int row : new int[] {span.lowerRow(i), span.lowerRow(i) + span.gap()}) {
          assertThat(layersDone[row]).isLessThanOrEqualTo(layer);
          layersDone[row] = layer + 1;
        }
      }
      first += span.count();
    }
  }
}
