package dev.cop4j.internal.ot;

import java.io.IOException;

/**
 * {@link Ferret}'s OTs as they come, with random choices. The sender has a key K whose low bit is
 * 0. The receiver has K ^ r * delta, whose low bit is its choice r.
 *
 * <p>Only the sender sends, so nothing waits for an answer. A protocol that hashes each key to a
 * few bits, and corrects the choices itself, can then run far ahead in little memory.
 */
public final class SilentOts {
  private final FerretRounds rounds;
  private final LpnSet set;

  private SilentOts(FerretRounds rounds, long total) {
    this.rounds = rounds;
    this.set = setFor(total);
  }

  /**
   * With so little else to do for each OT, the lookups in the secret take most of the time. Beyond
   * a secret of 4 MiB they take up to three times as long, to save under half a bit an OT.
   */
  private static LpnSet setFor(long total) {
    LpnSet usual = LpnSet.forDemand(total);
    return usual.compareTo(LpnSet.E) > 0 ? LpnSet.E : usual;
  }

  /** Returns what the sender sends beyond the bytes that {@link OtKind#SILENT} predicts. */
  public static long extraSenderBytes(long total) {
    return Ferret.senderBytes(total, setFor(total)) - Ferret.senderBytes(total);
  }

  /** Opens the side that has delta, which is that of {@code ots.sender(SILENT)}. */
  public static SilentOts sending(Ots ots, long total) throws IOException {
    return new SilentOts((Ferret.Sender) ots.sender(OtKind.SILENT), total);
  }

  public static SilentOts receiving(Ots ots, long total) throws IOException {
    return new SilentOts((Ferret.Receiver) ots.receiver(OtKind.SILENT), total);
  }

  /** Writes the keys of the next OTs. The peer must ask for as many chunks at the same point. */
  public void next(long[] keys, int chunks) throws IOException {
    rounds.make(set, keys, chunks * Pace.CHUNK);
  }
}
