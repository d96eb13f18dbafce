package dev.cop4j.join;

import static dev.cop4j.join.Tables.COP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cop4j.ResultTo;
import dev.cop4j.Session;
import dev.cop4j.internal.Bits;
import dev.cop4j.testing.PadSpy;
import dev.cop4j.testing.Tap;
import dev.cop4j.testing.TwoParties;
import dev.cop4j.testing.Uniformity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A leak leaves the result correct, so these tests look at what each party sends and sees. */
class LeakTest {
  private static final String MANY = "text(16):id integer:fee text(16):tag";
  private static final String UNIQUE = "text(16):id integer:age text(16):town";
  private static final int N = 24;

  private static Table table(String columns, IntFunction<String> row) {
    return Tables.of(columns, IntStream.range(0, N).mapToObj(row).toArray(String[]::new));
  }

  /** Pairs of tables with the same public facts, among which is that 8 rows match. */
  private static List<Table[]> alike() {
    Table people = table(UNIQUE, i -> "k" + i + "," + i + ",t" + i);
    return List.of(
        new Table[] {table(MANY, i -> "k" + (i + 16) + "," + i + ",a" + i), people},
        new Table[] {table(MANY, i -> (i < 8 ? "k3" : "none") + ",?,a"), people},
        new Table[] {
          table(MANY, i -> i % 3 == 0 ? "k" + i % 2 + ",-5,eightbyt" : "?,0,?"),
          table(UNIQUE, i -> i < 2 ? "k" + i + ",?,?" : "?,9,")
        });
  }

  private static Query.Builder grouped(Query.Builder side) {
    return side.on("id").groupBy("town", "tag").sum("fee", "age");
  }

  private static List<List<Integer>> shape(
      TwoParties.Side<Session, ?> first, TwoParties.Side<Session, ?> second) {
    try (Tap.Tapped tapped = Tap.Tapped.open(TwoParties.seeded(1), TwoParties.seeded(2))) {
      tapped.shape();
      tapped.parties().run(first, second);
      return tapped.shape();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"shares", "groups to many", "groups to unique"})
  void messageSizesShowOnlyTheSizeOfTheJoin(String mode) {
    Set<List<List<Integer>>> shapes = new HashSet<>();
    for (Table[] tables : alike()) {
      if (mode.equals("shares")) {
        Query many = Query.many(tables[0]).on("id").columns("fee", "tag").build();
        Query unique = Query.unique(tables[1]).on("id").columns("age", "town").build();
        shapes.add(shape(s -> Join.toShares(s, COP, many), s -> Join.toShares(s, COP, unique)));
      } else {
        Query many = grouped(Query.many(tables[0])).build();
        Query unique = grouped(Query.unique(tables[1])).build();
        boolean toMany = mode.endsWith("many");
        shapes.add(
            shape(
                s -> Join.run(s, COP, toMany ? many : unique, ResultTo.ME).value().orElseThrow(),
                s -> Join.run(s, COP, toMany ? unique : many, ResultTo.PEER).joinedRows()));
      }
    }
    assertThat(shapes).hasSize(1);
  }

  /** With one party's choices always the same, the other's alone must make the order uniform. */
  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void theOrderOfRowsIsUniformToEachParty(boolean fixProber, boolean oneToOne) {
    Table left = Tables.of("integer:k integer:row", "1,0", "2,1", "3,2", (oneToOne ? 4 : 1) + ",3");
    Table right = Tables.of("integer:k", "4", "3", "2", "1", "0");
    Query prober =
        (oneToOne ? Query.unique(left) : Query.many(left)).on("k").columns("row").build();
    Query provider = Query.unique(right).on("k").build();
    try (TwoParties parties = TwoParties.open()) {
      Supplier<long[]> order =
          () -> {
            Uniformity.rewind(fixProber ? parties.first() : parties.second());
            Table joined =
                parties
                    .run(
                        s -> Join.run(s, COP, prober, ResultTo.ME).value().orElseThrow(),
                        s -> Join.run(s, COP, provider, ResultTo.PEER).joinedRows())
                    .first();
            return IntStream.range(0, 4).mapToLong(i -> (Long) joined.get(i, "row")).toArray();
          };
      // The first run also draws the base OTs.
      assertThat(order.get()).hasSize(4);
      assertThat(Uniformity.chiSquare(24 * 6, order)).isLessThan(Uniformity.LIMIT);
    }
  }

  private static long[] words(List<byte[]> messages) {
    return messages.stream().flatMapToLong(bytes -> LongStream.of(Bits.fromBytes(bytes))).toArray();
  }

  /**
   * A party could open a value with a word that it received and one that it holds. Whatever it
   * holds and would open something with, it sends to the taker, so its own messages stand for it.
   */
  private static Set<Long> openable(long[] received, long[] sent, Set<Long> secrets) {
    Set<Long> own =
        LongStream.concat(LongStream.of(0), LongStream.of(sent))
            .boxed()
            .collect(Collectors.toSet());
    return secrets.stream()
        .filter(secret -> LongStream.of(received).anyMatch(word -> own.contains(secret - word)))
        .collect(Collectors.toSet());
  }

  private static long lane(String text) {
    return Bits.fromBytes(text.getBytes(UTF_8))[0];
  }

  @ParameterizedTest
  @CsvSource({
    "rows,true",
    "rows,false",
    "total,true",
    "total,false",
    "groups,true",
    "groups,false"
  })
  void onlyARecipientCanOpenALabelOrATotal(String mode, boolean manyGives) {
    long fee = 0x0123456789abL;
    long age = 0x0fedcba98765L;
    Query.Builder many =
        Query.many(Tables.of(MANY, "a," + fee + ",secret-1", "a," + fee + ",secret-1")).on("id");
    Query.Builder unique = Query.unique(Tables.of(UNIQUE, "a," + age + ",secret-2")).on("id");
    Set<Long> result = new HashSet<>();
    if (mode.equals("rows")) {
      many.columns("fee", "tag");
      unique.columns("age", "town");
      result.addAll(List.of(fee, age));
    } else {
      Stream.of(many, unique).forEach(side -> side.sum("fee", "age"));
      result.addAll(List.of(2 * fee, 2 * age));
    }
    if (mode.equals("groups")) {
      Stream.of(many, unique).forEach(side -> side.groupBy("tag", "town"));
    }
    if (!mode.equals("total")) {
      result.addAll(List.of(lane("secret-1"), lane("secret-2")));
    }
    Set<Long> secrets = new HashSet<>(result);
    secrets.addAll(List.of(fee, age));
    Query giver = (manyGives ? many : unique).build();
    Query taker = (manyGives ? unique : many).build();
    try (Tap.Tapped tapped = Tap.Tapped.open(TwoParties.seeded(1), TwoParties.seeded(2))) {
      tapped
          .parties()
          .run(
              s -> Join.run(s, COP, giver, ResultTo.PEER).joinedRows(),
              s -> Join.run(s, COP, taker, ResultTo.ME).value().orElseThrow());
      assertThat(openable(words(tapped.second().drain()), words(tapped.first().drain()), secrets))
          .isEmpty();

      // The same search finds the result, and no more, where the party is a recipient.
      tapped
          .parties()
          .run(
              s -> Join.run(s, COP, giver, ResultTo.BOTH).value().orElseThrow(),
              s -> Join.run(s, COP, taker, ResultTo.BOTH).value().orElseThrow());
      assertThat(openable(words(tapped.second().drain()), words(tapped.first().drain()), secrets))
          .isEqualTo(result);
    }
  }

  @Test
  void aColumnThatIsNotNamedLeavesNoTrace() {
    Query provider = Query.unique(alike().get(0)[1]).on("id").sum("fee").build();
    List<long[]> transcripts = new ArrayList<>();
    for (Table table :
        List.of(
            Tables.of("text(9):id integer:fee", "k1,5"),
            Tables.of("text(9):diagnosis text(9):id integer:fee", "influenza,k1,5"))) {
      Query query = Query.many(table).on("id").sum("fee").build();
      try (Tap.Tapped tapped = Tap.Tapped.open(TwoParties.seeded(1), TwoParties.seeded(2))) {
        tapped.shape();
        tapped
            .parties()
            .run(
                s -> Join.run(s, COP, query, ResultTo.PEER).joinedRows(),
                s -> Join.run(s, COP, provider, ResultTo.ME).value().orElseThrow());
        transcripts.add(words(tapped.first().drain()));
      }
    }
    assertThat(transcripts.get(0)).isEqualTo(transcripts.get(1));
  }

  @Test
  void noPadIsUsedTwice() {
    PadSpy spy = new PadSpy(PadSpy.Leak.NONE);
    Table[] tables = alike().get(0);
    try (TwoParties parties =
        TwoParties.open(TwoParties.seeded(1), spy.plantIn(TwoParties.seeded(2).threads(2)))) {
      for (int run = 0; run < 2; run++) {
        Tables.toFirst(parties, grouped(Query.many(tables[0])), grouped(Query.unique(tables[1])));
      }
    }
    assertThat(spy.hashes()).isGreaterThan(1000);
    assertThat(spy.repeats()).isZero();
  }
}
