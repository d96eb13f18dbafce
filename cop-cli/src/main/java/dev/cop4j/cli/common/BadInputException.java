package dev.cop4j.cli.common;

/** This party's own flags or files are at fault. The message has the cause and the cure. */
public final class BadInputException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
