package dev.cop4j.internal;

/** Opens an {@link Opaque}. It is a class of its own so that exported types do not inherit it. */
public final class Inside {
  private Inside() {}

  /** Returns the inside itself, not a copy. Write to it only before the value is handed out. */
  public static <T> T of(Opaque<T> value) {
    return value.inside;
  }
}
