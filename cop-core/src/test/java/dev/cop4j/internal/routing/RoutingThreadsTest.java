package dev.cop4j.internal.routing;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cop4j.internal.Workers;
import dev.cop4j.internal.kernel.Backend;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Not a kernels test, as -Xcheck:jni copies whole arrays, so threads cannot share one. */
class RoutingThreadsTest {
  @ParameterizedTest
  @EnumSource
  void givesTheSameBitsOnAnyNumberOfThreads(Tested router) {
    for (int threads : new int[] {2, 5}) {
      try (Workers workers = new Workers(threads, () -> {})) {
        router.check(workers, Routes.random((1 << router.largeLog) - threads));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void stopsWhenTheSessionEnds(Tested router) {
    AtomicInteger checks = new AtomicInteger();
    Workers workers =
        new Workers(
            1,
            () -> {
              if (checks.incrementAndGet() == 10) {
                throw new IOException("gone");
              }
            });
    assertThatThrownBy(
            () -> router.route(Backend.fastest(), workers, Routes.random(1 << router.largeLog)))
        .isInstanceOf(UncheckedIOException.class)
        .hasRootCauseMessage("gone");
  }
}
