package dev.cop4j.bench;

import dev.cop4j.internal.wire.Channel;
import java.io.IOException;

/** The measured rate, from sender to receiver, and round trip of a real link. */
record LinkProbe(long bitsPerSecond, double roundTripSeconds) {
  private static final int PINGS = 8;
  private static final int MOST_PIECES = 1 << 12;

  /** A burst must last this long, and four round trips, for TCP to have opened its window. */
  private static final long BURST_NANOS = 300_000_000;

  static LinkProbe measure(Channel channel) throws IOException {
    long roundTrip = Long.MAX_VALUE;
    for (int i = 0; i < PINGS; i++) {
      roundTrip = Math.min(roundTrip, burst(channel, 0));
    }
    int pieces = 1;
    long nanos = burst(channel, pieces);
    while (nanos < BURST_NANOS + 4 * roundTrip && pieces < MOST_PIECES) {
      pieces *= 2;
      nanos = burst(channel, pieces);
    }
    channel.send(new byte[] {0});
    double bits = (double) Byte.SIZE * Channel.PIECE_BYTES * pieces;
    return new LinkProbe(Math.round(bits * 1e9 / Math.max(1, nanos - roundTrip)), roundTrip / 1e9);
  }

  /** The length of a message says what it is: 1 ends the probe, 2 asks for an answer. */
  private static long burst(Channel channel, int pieces) throws IOException {
    byte[] piece = new byte[Channel.PIECE_BYTES];
    long start = System.nanoTime();
    for (int i = 0; i < pieces; i++) {
      channel.send(piece);
    }
    channel.send(new byte[2]);
    channel.receive(1);
    return System.nanoTime() - start;
  }

  static void answer(Channel channel) throws IOException {
    for (int size; (size = channel.receiveAtMost(Channel.PIECE_BYTES).length) > 1; ) {
      if (size == 2) {
        channel.send(new byte[1]);
      }
    }
  }
}
