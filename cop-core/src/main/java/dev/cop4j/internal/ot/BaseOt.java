package dev.cop4j.internal.ot;

import dev.cop4j.internal.crypto.Oracle;
import dev.cop4j.internal.crypto.Prg;
import dev.cop4j.internal.kernel.Block;
import dev.cop4j.internal.wire.Channel;
import java.io.IOException;

/** Random OTs from public-key cryptography, which seed the extensions. */
public interface BaseOt {
  /** The number of OTs in one run. */
  int COUNT = 128;

  /** Returns both keys of each OT: key e of OT i is block 2i + e. */
  long[] send(Channel channel, Prg random, Oracle oracle) throws IOException;

  /** Returns, as block i, the key of OT i that bit i of {@code choices} picks. */
  long[] receive(Channel channel, Prg random, Oracle oracle, Block choices) throws IOException;
}
