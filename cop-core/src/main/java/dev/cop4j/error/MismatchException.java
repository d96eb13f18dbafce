package dev.cop4j.error;

/** The two parties asked for different things. Both get this exception, naming both values. */
public final class MismatchException extends PeerException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception from a message that names both parties' values. */
  public MismatchException(String message) {
    super(message);
  }
}
