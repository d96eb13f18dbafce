package dev.cop4j.internal.ot;

import java.io.IOException;

/** Uses a stream of OTs, a batch at a time. */
public interface KeySink {
  /** Takes the keys of {@code count} OTs, from OT {@code first} on. They last until it returns. */
  void accept(long first, int count, long[] keys) throws IOException;
}
