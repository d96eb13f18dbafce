package dev.cop4j.internal.ot;

import dev.cop4j.internal.kernel.Block;
import java.io.IOException;

/**
 * The sender of correlated OTs. For OT i it has a key K; the receiver has a choice r and the key K
 * ^ r * delta. The keys are correlated, so hash them before use, with {@link Pads}.
 */
public interface CotSender {
  Block delta();

  /**
   * Makes {@code total} OTs, and hands their keys to {@code sink} in order. The sink may send to
   * the receiver's sink, which gets the same batches, but it may not receive.
   *
   * @param multiple every batch but the last has a multiple of this many OTs; at most a chunk
   */
  void stream(long total, int multiple, KeySink sink) throws IOException;
}
