package dev.cop4j.error;

import java.io.IOException;

/** A job was refused at its start because it cannot fit this JVM's heap. */
public final class HeapTooSmallException extends IOException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception from a message with the estimate and the setting to raise. */
  public HeapTooSmallException(String message) {
    super(message);
  }
}
