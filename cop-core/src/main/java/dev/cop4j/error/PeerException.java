package dev.cop4j.error;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The peer or the network failed: it died, fell silent, gave up, or sent something malformed. */
public class PeerException extends IOException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception from a message that says what happened. */
  public PeerException(String message) {
    super(message);
  }

  /** Creates the exception from a message that says what happened, and its cause. */
  public PeerException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
