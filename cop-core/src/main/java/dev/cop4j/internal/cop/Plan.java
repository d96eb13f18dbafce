package dev.cop4j.internal.cop;

import dev.cop4j.error.PeerException;
import dev.cop4j.internal.Heap;
import dev.cop4j.internal.kernel.Block;
import dev.cop4j.internal.kernel.Layout;
import dev.cop4j.internal.ot.OtKind;
import dev.cop4j.internal.ot.Pace;
import dev.cop4j.internal.rows.RowBuffer;
import dev.cop4j.internal.session.Party;
import dev.cop4j.internal.wire.Agreement;
import dev.cop4j.internal.wire.Terms;
import java.io.IOException;
import java.util.List;

/** A protocol and an OT extension on which both parties have settled. */
public record Plan(CopGenerator generator, OtKind ot) {
  private static final String PROTOCOL = "protocol";
  private static final String OT = "OT extension";

  /** Adds to the terms the protocols and extensions that this party accepts. */
  public static Terms offer(Terms terms, Party party, List<CopGenerator> generators) {
    return terms
        .anyOf(PROTOCOL, generators.stream().map(CopGenerator::name).toList())
        .anyOf(OT, party.otChoices().stream().map(OtKind::label).toList());
  }

  /** Picks among what both parties offered. It uses agreed values alone, so both pick the same. */
  public static Plan choose(
      Agreement agreement, Party party, List<CopGenerator> generators, int n, Layout ring)
      throws PeerException {
    List<String> protocols = agreement.common(PROTOCOL);
    List<String> ots = agreement.common(OT);
    return new Plan(
        generators.stream()
            .filter(generator -> generator.name().equals(protocols.get(0)))
            .findFirst()
            .orElseThrow(),
        party.otChoices().stream()
            .filter(kind -> kind.label().equals(ots.get(0)))
            .findFirst()
            .orElseThrow());
  }

  /** Makes the sender's half, if it fits the heap with {@code laterBytes} more. */
  public SenderHalf send(Party party, int n, Layout ring, long laterBytes) throws IOException {
    Heap.require(
        2 * RowBuffer.heapBytes(ring, n) + Math.max(workingBytes(party, n, ring), laterBytes));
    RowBuffer a = new RowBuffer(ring, n);
    RowBuffer b = new RowBuffer(ring, n);
    generator.send(party, ot, a, b);
    return new SenderHalf(a, b);
  }

  /** Makes the receiver's half, if it fits the heap with {@code laterBytes} more. */
  public ReceiverHalf receive(Party party, int[] pi, Layout ring, long laterBytes)
      throws IOException {
    int n = pi.length;
    Heap.require(
        RowBuffer.heapBytes(ring, n)
            + party.permuter().workingBytes(n)
            + Math.max(workingBytes(party, n, ring), laterBytes));
    RowBuffer c = new RowBuffer(ring, n);
    generator.receive(party, ot, pi, c);
    return new ReceiverHalf(pi, c);
  }

  private long workingBytes(Party party, int n, Layout ring) {
    long ots = generator.workload(n, ring).streams().stream().reduce(0L, Math::max);
    return generator.workingBytes(n, ring, party.workers().threads())
        + Math.min(Pace.MAX_BYTES, ots * Block.BYTES);
  }
}
