package dev.cop4j.pq.internal;

/**
 * The encodings of a KEM's public keys, and a group of offsets that acts on them. A real key plus a
 * uniform offset must look like a real key, so an offset keeps all that real keys have in common.
 *
 * <p>Which key is the real one is a secret: no branch and no address in {@link #add} and {@link
 * #subtract} may depend on the key.
 */
public interface KeyGroup {
  int keyBytes();

  /** Whether so many bytes are a key's encoding. */
  boolean isKey(byte[] bytes);

  /** Expands a public seed to a uniform offset. */
  byte[] offset(byte[] seed);

  byte[] add(byte[] key, byte[] offset);

  byte[] subtract(byte[] key, byte[] offset);
}
