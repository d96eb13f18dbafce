package dev.cop4j.linear;

import dev.cop4j.CopProtocol;
import dev.cop4j.internal.cop.CopGenerator;
import java.util.List;

/** Makes protocols of generators that the API does not offer. */
public final class Protocols {
  private Protocols() {}

  public static CopProtocol of(CopGenerator generator) {
    return new CopProtocol(List.of(generator)) {};
  }
}
