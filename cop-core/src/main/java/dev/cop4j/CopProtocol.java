package dev.cop4j;

import dev.cop4j.internal.Heap;
import dev.cop4j.internal.Inside;
import dev.cop4j.internal.Opaque;
import dev.cop4j.internal.cop.CopGenerator;
import dev.cop4j.internal.cop.Plan;
import dev.cop4j.internal.kernel.Layout;
import dev.cop4j.internal.rows.RowBuffer;
import dev.cop4j.internal.session.Party;
import dev.cop4j.internal.wire.Agreement;
import dev.cop4j.internal.wire.Terms;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A way to make a correlated oblivious permutation (COP): random rows a and b at the sender, and a
 * permutation pi and rows c at the receiver, with {@code c[i] = a[pi[i]] - b[i]}. That is the
 * costly part of permuting, and needs no data, so it can run ahead of time.
 *
 * <p>The protocol modules supply the instances, such as {@code NetworkCop.waksman()}. They are
 * immutable, and serve any number of sessions.
 */
@SuppressWarnings("exports")
public class CopProtocol extends Opaque<List<CopGenerator>> {
  /** For the modules of cop4j. */
  protected CopProtocol(List<CopGenerator> generators) {
    super(List.copyOf(generators));
  }

  /** Makes the sender's half of a COP for {@code n} rows. */
  public final SenderCop send(Session session, int n, Ring ring) throws IOException {
    Party party = Inside.of(session);
    Layout layout = checked(n, ring);
    return party.run(
        () -> {
          Plan plan =
              plan(
                  party, Parameters.sender("precompute", n).same(Parameters.RING, ring), n, layout);
          return new SenderCop(party.newId(), plan.send(party, n, layout, 0));
        });
  }

  /** Makes the receiver's half of a COP that can apply {@code pi}, and no other permutation. */
  public final ReceiverCop receive(Session session, Permutation pi, Ring ring) throws IOException {
    return receive(
        Inside.of(session), pi.size(), ring, ReceiverCop.Kind.CHOSEN, () -> Inside.of(pi));
  }

  /** Makes the receiver's half of a random COP, which can apply any permutation named later. */
  public final ReceiverCop receive(Session session, int n, Ring ring) throws IOException {
    Party party = Inside.of(session);
    return receive(party, n, ring, ReceiverCop.Kind.RANDOM, () -> sample(party, n));
  }

  private ReceiverCop receive(
      Party party, int n, Ring ring, ReceiverCop.Kind kind, Party.Operation<int[]> phi)
      throws IOException {
    Layout layout = checked(n, ring);
    return party.run(
        () -> {
          Plan plan =
              plan(
                  party,
                  Parameters.receiver("precompute", n).same(Parameters.RING, ring),
                  n,
                  layout);
          return new ReceiverCop(party.newId(), kind, plan.receive(party, phi.run(), layout, 0));
        });
  }

  static int[] sample(Party party, int n) throws IOException {
    Heap.require((long) Integer.BYTES * n + party.permuter().workingBytes(n));
    return party.permuter().sample(n, party.random());
  }

  /** Checks the sizes against the limits, before any traffic. */
  static Layout checked(int n, Ring ring) {
    RowBuffer.heapBytes(Inside.of(ring), n);
    return Inside.of(ring);
  }

  /** Agrees on the terms, and on one of this protocol's forms. */
  final Plan plan(Party party, Terms terms, int n, Layout ring) throws IOException {
    Agreement agreement = party.agree(Plan.offer(terms, party, Inside.of(this)));
    return Plan.choose(agreement, party, Inside.of(this), n, ring);
  }

  @Override
  public final String toString() {
    return Inside.of(this).stream().map(CopGenerator::name).collect(Collectors.joining(" or "));
  }
}
