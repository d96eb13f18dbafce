package dev.cop4j.internal.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cop4j.internal.Workers;
import dev.cop4j.internal.kernel.Backend;
import dev.cop4j.testing.Natives;
import java.util.Arrays;

/** The routers under test. */
enum Tested {
  LOOPING(18),
  OBLIVIOUS(15);

  /** The log of a size at which the router takes many calls, and uses threads. */
  final int largeLog;

  Tested(int largeLog) {
    this.largeLog = largeLog;
  }

  long[] route(Backend backend, Workers workers, int[] pi) {
    return this == LOOPING
        ? new LoopingRouter(backend, workers).route(pi)
        : new ObliviousRouter(backend, workers).route(pi);
  }

  void check(Workers workers, int[] pi) {
    long[] expected = Routes.textbook(pi);
    assertThat(Arrays.mismatch(Routes.realised(pi.length, expected), pi)).isEqualTo(-1);
    for (Backend backend : Natives.backends()) {
      assertThat(Arrays.mismatch(route(backend, workers, pi), expected))
          .as("the first wrong word for %d wires on %s", pi.length, backend)
          .isEqualTo(-1);
    }
  }

  void check(int[] pi) {
    check(Workers.serial(), pi);
  }
}
