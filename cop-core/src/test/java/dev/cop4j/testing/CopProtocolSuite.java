package dev.cop4j.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cop4j.CopProtocol;
import dev.cop4j.Cost;
import dev.cop4j.Kernel;
import dev.cop4j.Permutation;
import dev.cop4j.Permute;
import dev.cop4j.Ring;
import dev.cop4j.Rows;
import dev.cop4j.internal.Bits;
import dev.cop4j.internal.Inside;
import dev.cop4j.internal.cop.CopGenerator;
import dev.cop4j.internal.kernel.ExtensionKernels;
import dev.cop4j.internal.kernel.Layout;
import dev.cop4j.internal.ot.OtKind;
import dev.cop4j.internal.ot.Pace;
import dev.cop4j.internal.rows.RowBuffer;
import dev.cop4j.ot.Ot;
import dev.cop4j.testing.PadSpy.Leak;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What every COP protocol must pass. A module's test names its protocols, and inherits the rest.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class CopProtocolSuite {
  private static final Ring BLOCKS = Ring.xor(128);

  /** Returns the module's main protocol first. */
  protected abstract List<CopProtocol> protocols();

  /** Returns a size at which a protocol's OTs take several chunks. */
  protected int largeSize() {
    return 6000;
  }

  protected Stream<Arguments> protocolsAndOts() {
    return protocols().stream()
        .flatMap(
            protocol -> Stream.of(OtKind.values()).map(ot -> Arguments.of(protocol, ot.choice())));
  }

  protected static void check(TwoParties parties, CopProtocol protocol, Permutation pi, Ring ring) {
    Rows x = Samples.rows(ring, pi.size(), pi.size());
    var shares =
        parties.run(s -> Permute.send(s, protocol, x), r -> Permute.receive(r, protocol, pi, ring));
    Samples.assertShares(shares.first(), shares.second(), x, pi.toArray());
  }

  protected static void check(TwoParties parties, CopProtocol protocol, int n, Ring ring) {
    check(parties, protocol, Samples.permutation(n, n), ring);
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void appliesEverySmallPermutation(CopProtocol protocol) {
    int largest = protocol.toString().equals(protocols().get(0).toString()) ? 7 : 5;
    try (TwoParties parties = TwoParties.open()) {
      for (int n = 0; n <= largest; n++) {
        Samples.allPermutations(n).forEach(pi -> check(parties, protocol, pi, Ring.integers(64)));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void worksAtEverySizeUpTo300(CopProtocol protocol) {
    try (TwoParties parties = TwoParties.open()) {
      for (int n = 0; n <= 300; n++) {
        check(parties, protocol, n, n % 2 == 0 ? BLOCKS : Ring.prime(Samples.LARGEST_PRIME));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void worksWhereTheOtsOrRowsFillATileOrChunk(CopProtocol protocol) {
    CopGenerator generator = Inside.of(protocol).get(0);
    Set<Integer> sizes = new HashSet<>(List.of(512, 1024, 2048));
    for (int edge :
        new int[] {ExtensionKernels.TILE, 1024, Pace.CHUNK, 2 * Pace.CHUNK, 3 * Pace.CHUNK}) {
      sizes.add(
          IntStream.iterate(2, n -> n + 1)
              .filter(n -> generator.workload(n, Layout.BLOCKS).ots() >= edge)
              .findFirst()
              .orElseThrow());
    }
    Ring wide = Ring.xor(1 << 15);
    try (TwoParties parties = TwoParties.open()) {
      for (int step = -1; step <= 1; step++) {
        for (int n : sizes) {
          check(parties, protocol, n + step, BLOCKS);
        }
        check(parties, protocol, RowBuffer.chunkRows(Inside.of(wide)) + step, wide);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void worksInEveryRingWithMixedKernels(CopProtocol protocol) {
    for (Kernel senders : List.of(Kernel.AUTO, Kernel.JAVA)) {
      Kernel receivers = senders == Kernel.AUTO ? Kernel.JAVA : Kernel.AUTO;
      try (TwoParties parties =
          TwoParties.open(
              TwoParties.seeded(1).kernel(senders), TwoParties.seeded(2).kernel(receivers))) {
        Samples.rings().forEach(ring -> check(parties, protocol, 43, ring));
        check(parties, protocol, largeSize() / 2, BLOCKS);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void worksAtEveryWidth(CopProtocol protocol) {
    try (TwoParties parties = TwoParties.open()) {
      for (int bits = 1; bits <= 130; bits++) {
        check(parties, protocol, 11, Ring.xor(bits));
        check(parties, protocol, 11, Ring.integers(1 + bits % 64));
      }
      for (int log = 8; log <= 19; log++) {
        for (int step = -1; step <= 1; step++) {
          check(parties, protocol, 6, Ring.xor((1 << log) + step));
        }
      }
      check(parties, protocol, 3, Ring.xor((1 << 22) + 9));
    }
  }

  @ParameterizedTest
  @MethodSource("protocolsAndOts")
  void sendsThePredictedBytesOnEveryOtWithAnyThreads(CopProtocol protocol, Ot ot) {
    int n = largeSize() + 1;
    Permutation pi = Samples.permutation(n, 5);
    Cost cost = protocol.costs(n, BLOCKS, ot, 1_000_000_000).get(0);
    int threads = ot == Ot.SILENT ? 3 : ot == Ot.IKNP ? 2 : 1;
    try (TwoParties parties =
        TwoParties.open(
            TwoParties.seeded(1).ot(ot).threads(threads),
            TwoParties.seeded(2).ot(ot).threads(3 - threads / 2))) {
      var halves =
          parties.run(s -> protocol.send(s, n, BLOCKS), r -> protocol.receive(r, pi, BLOCKS));
      // All that the model does not know is the length of the names in the terms.
      assertThat(parties.first().bytesSent()).isCloseTo(cost.senderBytes(), within(64L));
      assertThat(parties.second().bytesSent()).isCloseTo(cost.receiverBytes(), within(64L));

      Rows x = Samples.rows(BLOCKS, n, 6);
      var shares =
          parties.run(s -> halves.first().permute(s, x), r -> halves.second().permute(r, pi));
      Samples.assertShares(shares.first(), shares.second(), x, pi.toArray());
      check(parties, protocol, 100, Ring.integers(64).withColumns(3));
    }
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void messageSizesDoNotDependOnSecrets(CopProtocol protocol) {
    int n = 333;
    Ring ring = Ring.prime(65537).withColumns(2);
    for (Ot ot : List.of(Ot.IKNP, Ot.SILENT)) {
      try (Tap.Tapped tapped =
          Tap.Tapped.open(TwoParties.seeded(1).ot(ot), TwoParties.seeded(2).ot(ot))) {
        check(tapped.parties(), protocol, n, ring);
        tapped.shape();
        Set<List<List<Integer>>> shapes = new HashSet<>();
        for (Permutation pi :
            List.of(
                Permutation.identity(n), Samples.permutation(n, 1), Samples.permutation(n, 2))) {
          Rows x = shapes.isEmpty() ? Rows.zeros(ring, n) : Samples.rows(ring, n, pi.get(0));
          tapped
              .parties()
              .run(s -> Permute.send(s, protocol, x), r -> Permute.receive(r, protocol, pi, ring));
          shapes.add(tapped.shape());
        }
        assertThat(shapes).hasSize(1);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void theReceiverLearnsNoLinearFunctionOfA(CopProtocol protocol) {
    try (LinearLeaks leaks = new LinearLeaks(Leak.NONE, Ot.IKNP)) {
      for (int n = 2; n <= 9; n++) {
        assertThat(leaks.hiddenLanes(protocol, n)).as("n = %d", n).isEqualTo(4 * n);
      }
    }
  }

  @Test
  void theLinearTestFindsALongPadThatRepeatsABlock() {
    try (LinearLeaks leaks = new LinearLeaks(Leak.REPEATED_BLOCK, Ot.IKNP)) {
      assertThat(leaks.hiddenLanes(protocols().get(0), 5)).isLessThan(4 * 5);
    }
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void noTweakOrKeyIsUsedTwice(CopProtocol protocol) {
    assertThat(repeats(protocol, Leak.NONE)).isZero();
  }

  @Test
  void theReuseTestFindsAMissingTweak() {
    assertThat(repeats(protocols().get(0), Leak.NO_TWEAK)).isPositive();
  }

  /**
   * Runs over several chunks, threads and calls, and counts repeats in the hashes and on the wire.
   */
  private int repeats(CopProtocol protocol, Leak leak) {
    List<PadSpy> spies = List.of(new PadSpy(leak), new PadSpy(leak));
    CopGenerator generator = Inside.of(protocol).get(0);
    int n =
        IntStream.iterate(2, size -> size + 50)
            .filter(size -> generator.workload(size, Layout.BLOCKS).ots() > Pace.CHUNK + 1000)
            .findFirst()
            .orElseThrow();
    try (Tap.Tapped tapped =
        Tap.Tapped.open(
            spies.get(0).plantIn(TwoParties.seeded(1).threads(2)),
            spies.get(1).plantIn(TwoParties.seeded(2).threads(3)))) {
      // Equal choices make a reused OT stream show as equal blocks in the receiver's messages.
      check(tapped.parties(), protocol, Permutation.identity(n), BLOCKS);
      check(tapped.parties(), protocol, Permutation.identity(n), Ring.xor(256));
      check(tapped.parties(), protocol, Permutation.identity(n / 8), Ring.xor(256));
      long[] sent =
          tapped.second().drain().stream()
              .filter(message -> message.length > 1000)
              .flatMapToLong(message -> LongStream.of(Bits.fromBytes(message)))
              .toArray();
      assertThat(sent.length).isGreaterThan(4 * Pace.CHUNK);
      assertThat(spies).allMatch(spy -> spy.hashes() > 2 * Pace.CHUNK);
      return spies.get(0).repeats()
          + spies.get(1).repeats()
          + sent.length
          - (int) LongStream.of(sent).distinct().count();
    }
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void aLargeServerNeedsNoLargerHeap(CopProtocol protocol) {
    CopGenerator generator = Inside.of(protocol).get(0);
    for (Layout ring : List.of(Layout.BLOCKS, Layout.xor(1 << 24))) {
      assertThat(generator.workingBytes(1 << 10, ring, 1024))
          .isLessThanOrEqualTo(generator.workingBytes(1 << 10, ring, 1) + (32 << 20));
    }
    try (TwoParties parties =
        TwoParties.open(TwoParties.seeded(1).threads(1024), TwoParties.seeded(2).threads(1024))) {
      check(parties, protocol, 2, Ring.xor(1 << 24));
    }
  }
}
