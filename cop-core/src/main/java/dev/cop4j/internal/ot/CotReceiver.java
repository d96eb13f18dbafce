package dev.cop4j.internal.ot;

import java.io.IOException;

/** The receiver of correlated OTs; see {@link CotSender}. */
public interface CotReceiver {
  /** Supplies the choices of a stream, in order. It runs ahead of the sink. */
  interface Choices {
    /** Writes the choices of {@code count} OTs, from OT {@code first} on, to the first bits. */
    void fill(long first, int count, long[] bits);
  }

  /**
   * Makes {@code total} OTs, and hands their keys to {@code sink} in order. The sink may receive
   * what the sender's sink sent for the same batch, but it may not send.
   */
  void stream(long total, Choices choices, KeySink sink) throws IOException;
}
