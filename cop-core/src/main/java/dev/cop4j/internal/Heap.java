package dev.cop4j.internal;

import dev.cop4j.error.HeapTooSmallException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.Locale;

/** Refuses a job at its start if it would run out of heap later. */
public final class Heap {
  private static final long MIB = 1 << 20;

  /** Room for chunk buffers, and for the collector to work in. */
  private static final long MARGIN_BYTES = 16 * MIB;

  private Heap() {}

  /** Checks that {@code bytes} more can be allocated, beside what is live now. */
  public static void require(long bytes) throws HeapTooSmallException {
    long heap = Runtime.getRuntime().maxMemory();
    if (needed(bytes) <= heap / 2 || needed(bytes) <= largestPool(heap)) {
      return;
    }
    // What is in use includes garbage, which must not count against the job.
    System.gc();
    long needed = needed(bytes);
    if (needed > largestPool(heap)) {
      throw new HeapTooSmallException(
          String.format(
              Locale.ROOT,
              "the job needs about %d MiB of heap, but the JVM may use only %d MiB; raise it with -Xmx%dm",
              needed / MIB + 1,
              largestPool(heap) / MIB,
              2 * needed / (64 * MIB) * 64 + 64));
    }
  }

  /** Under a collector with fixed generations, large arrays can count on the old one alone. */
  private static long largestPool(long heap) {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToLong(pool -> pool.getUsage().getMax())
        .filter(bytes -> bytes > 0)
        .max()
        .orElse(heap);
  }

  private static long needed(long bytes) {
    Runtime runtime = Runtime.getRuntime();
    return runtime.totalMemory() - runtime.freeMemory() + bytes + bytes / 16 + MARGIN_BYTES;
  }
}
