package dev.cop4j.join.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cop4j.Ring;
import dev.cop4j.Rows;
import dev.cop4j.internal.Bits;
import dev.cop4j.internal.Inside;
import dev.cop4j.internal.cop.Plan;
import dev.cop4j.internal.ot.OtKind;
import dev.cop4j.internal.rows.RowBuffer;
import dev.cop4j.internal.session.Party;
import dev.cop4j.network.NetworkCop;
import dev.cop4j.testing.Balance;
import dev.cop4j.testing.PadSpy;
import dev.cop4j.testing.PermutationSpy;
import dev.cop4j.testing.Samples;
import dev.cop4j.testing.TwoParties;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatchingTest {
  private static final int N = 2000;

  /** Digests of which the first half are common, if one party passes 1 and the other 2. */
  private static Matching.KeySource keys(int party) {
    long[] digests = Samples.words(2 * N, party);
    System.arraycopy(Samples.words(N, 0), 0, digests, 0, N);
    return (backend, oracle, random) -> digests;
  }

  private static Plan plan() {
    return new Plan(Inside.of(NetworkCop.waksman()).get(0), OtKind.IKNP);
  }

  private static Matching matching(Party party, int tagLanes) {
    Matching.Size size = new Matching.Size(N, 2);
    return new Matching(party, plan(), size, size, true, tagLanes);
  }

  /** The least random payload there is: a flag of 1, and a row's number. */
  private static void payload(int[] rows, RowBuffer to, int lane) {
    for (int i = 0; i < rows.length; i++) {
      to.words()[to.at(i) + lane] = 1;
      to.words()[to.at(i) + lane + 1] = rows[i];
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void everyBitThatTheProberDecodesIsBalancedOnMatchesAsOnMisses(int tagLanes) {
    try (TwoParties parties = TwoParties.open()) {
      var results =
          parties.runParties(
              party -> matching(party, tagLanes).lookUp(keys(1)),
              party -> matching(party, tagLanes).offer(keys(2), MatchingTest::payload));
      RowBuffer seen = results.first().shares();
      int[] bins = results.first().binOfRow();
      for (int row = 0; row < N; row++) {
        long tag = seen.words()[seen.at(bins[row])] + results.second().words()[seen.at(bins[row])];
        assertThat(tag == 0).isEqualTo(row < N / 2);
      }
      for (int first : new int[] {0, N / 2}) {
        for (int bit = 0; bit < Long.SIZE * seen.ring().words(); bit++) {
          int ones = 0;
          for (int row = first; row < first + N / 2; row++) {
            ones += (int) Bits.get(seen.words(), (long) Long.SIZE * seen.at(bins[row]) + bit);
          }
          Balance.assertHalf(ones, N / 2);
        }
      }
    }
  }

  @Test
  void matchesWithTheTwoTagLanesOfTheLargestTables() {
    assertThat(List.of(Matching.tagLanes(1 << 23), Matching.tagLanes((1 << 23) + 1)))
        .containsExactly(1, 2);
    try (TwoParties parties = TwoParties.open()) {
      var results =
          parties.runParties(
              party -> matching(party, 2).probe(keys(1), MatchingTest::payload),
              party -> matching(party, 2).provide(keys(2), MatchingTest::payload));
      Matching.Output own = results.first();
      int[] lanes = {own.ownLane() + 1, own.peerLane() + 1};
      Rows rows =
          Lanes.select(own.rows(), own.matches(), lanes)
              .plus(Lanes.select(results.second().rows(), results.second().matches(), lanes));
      for (int lane = 0; lane < 2; lane++) {
        int column = lane;
        assertThat(IntStream.range(0, rows.size()).mapToLong(i -> rows.get(i, column)).sorted())
            .isEqualTo(LongStream.range(0, N / 2).boxed().toList());
      }
      assertThat(IntStream.range(0, rows.size())).allMatch(i -> rows.get(i, 0) == rows.get(i, 1));
    }
  }

  /** The time that routing takes depends on the permutation, and the giver waits for it. */
  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void whatTheTakerOfGroupsRoutesDoesNotShowThatTheyAreFew(int groups) {
    int[] groupOf = new SplittableRandom(1).ints(Balance.PLACES, 0, groups).toArray();
    PermutationSpy spy = new PermutationSpy();
    Supplier<RowBuffer> share = () -> new RowBuffer(Lanes.ring(1), groupOf.length);
    try (TwoParties parties = TwoParties.open()) {
      parties.runParties(
          party -> GroupSums.take(party, spy.plantIn(plan()), share.get(), groupOf, groups),
          party -> {
            GroupSums.give(party, plan(), share.get());
            return party;
          });
    }
    assertThat(spy.seen()).singleElement().satisfies(Balance::assertUnordered);
  }

  /** The taker holds its shares and its pads, so all that it could open is their sums. */
  @Test
  void theTakerOfGroupsOpensNoTotalWithinAGroup() {
    int[] groupOf = {1, 0, 1, 0, 1, 1};
    Ring ring = Ring.integers(Long.SIZE).withColumns(2);
    Rows values = Samples.rows(ring, groupOf.length, 1);
    Rows given = Samples.rows(ring, groupOf.length, 2);
    RowBuffer own = Inside.of(values.minus(given));
    PadSpy taker = new PadSpy(PadSpy.Leak.NONE);
    PadSpy giver = new PadSpy(PadSpy.Leak.NONE);
    try (TwoParties parties =
        TwoParties.open(taker.plantIn(TwoParties.seeded(1)), giver.plantIn(TwoParties.seeded(2)))) {
      parties.runParties(
          party -> GroupSums.take(party, plan(), own, groupOf, 2),
          party -> {
            GroupSums.give(party, plan(), Inside.of(given));
            return party;
          });
    }
    // The last pads that each hashed are those of step 3, and the giver's pads 1 come last.
    int words = 2 * groupOf.length;
    long[] held = taker.drain();
    long[] masks = giver.drain();
    assertThat(
            IntStream.range(0, groupOf.length)
                .filter(
                    i -> held[held.length - words + 2 * i] == masks[masks.length - words + 2 * i]))
        .containsExactly(1, 5);
  }
}
