package dev.cop4j.internal;

/**
 * The base of an exported type that has an inside. The modules of cop4j reach the inside through
 * {@link Inside#of}, so it appears in no exported signature.
 */
public abstract class Opaque<T> {
  final T inside;

  protected Opaque(T inside) {
    this.inside = inside;
  }
}
