package dev.cop4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SetCommandsTest extends CommandTest {
  private static final Comparator<String> BY_BYTES =
      Comparator.comparing(key -> key.getBytes(UTF_8), Arrays::compareUnsigned);

  private static List<String> addresses(int from, int to) {
    return IntStream.range(from, to).mapToObj(i -> "u" + i + "@example.com").toList();
  }

  private static String lines(Collection<String> keys) {
    return keys.stream().map(key -> key + "\n").collect(Collectors.joining());
  }

  private static SortedSet<String> sorted(Stream<String> keys) {
    return keys.collect(Collectors.toCollection(() -> new TreeSet<>(BY_BYTES)));
  }

  static Stream<Arguments> sets() {
    String large = "x".repeat(10_000);
    return Stream.of(
        Arguments.of("both empty", List.of(), List.of()),
        Arguments.of("own empty", List.of(), addresses(0, 3)),
        Arguments.of("the peer's empty", addresses(0, 3), List.of()),
        Arguments.of("single", addresses(7, 8), addresses(0, 300)),
        Arguments.of("equal", addresses(0, 20), addresses(0, 20)),
        Arguments.of("disjoint", addresses(0, 200), addresses(200, 210)),
        Arguments.of("repeats", List.of("b", "a", "b", "b", "c"), List.of("d", "b", "d")),
        Arguments.of(
            "not Latin",
            List.of("東京", "Москва", "😀", "\uFFFD"),
            List.of("القاهرة", "東京", "ｱ", "\uFFFD")),
        Arguments.of("10 KB", List.of("a", large + "1", large), List.of("b", large, large + "2")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("sets")
  void eachOperationEqualsAPlainComputation(String name, List<String> own, List<String> peers)
      throws Exception {
    cop.write("a", lines(own));
    cop.write("b", lines(peers));
    SortedSet<String> union = sorted(Stream.concat(own.stream(), peers.stream()));
    SortedSet<String> common = sorted(own.stream().filter(peers::contains));

    assertThat(result("union --in @a", "union --in @b")).isEqualTo(lines(union));
    assertThat(result("intersect --in @a", "intersect --in @b")).isEqualTo(lines(common));
    assertThat(result("count --in @a", "count --in @b"))
        .isEqualTo("count\n" + common.size() + "\n");

    StringBuilder table = new StringBuilder("key,v\n");
    BigDecimal sum = BigDecimal.valueOf(0, peers.isEmpty() ? 0 : 2);
    for (int i = 0; i < peers.size(); i++) {
      BigDecimal value = BigDecimal.valueOf(701 - 113L * i, 2);
      table.append(peers.get(i) + "," + value + "\n");
      sum = common.contains(peers.get(i)) ? sum.add(value) : sum;
    }
    cop.write("values", table.toString());
    assertThat(result("sum --in @a", "sum --in @values --key key --value v"))
        .isEqualTo("sum_v\n" + sum + "\n");

    Cop.Pair ids = cop.pair("private-id --in @a", "private-id --in @b").succeeded();
    List<String[]> here = ids.listener().out().lines().map(line -> line.split(",", -1)).toList();
    List<String[]> there = ids.caller().out().lines().map(line -> line.split(",", -1)).toList();
    assertThat(here.get(0)).containsExactly("id", "key");
    assertThat(there).hasSameSizeAs(here);
    List<String> pairs = new ArrayList<>();
    for (int i = 1; i < here.size(); i++) {
      assertThat(here.get(i)[0]).matches("[0-9a-f]{32}").isEqualTo(there.get(i)[0]);
      pairs.add(here.get(i)[1] + "/" + there.get(i)[1]);
    }
    assertThat(here.stream().skip(1).map(row -> row[0]).toList())
        .isSorted()
        .doesNotHaveDuplicates();
    assertThat(pairs)
        .containsExactlyInAnyOrderElementsOf(
            union.stream()
                .map(key -> (own.contains(key) ? key : "") + "/" + (peers.contains(key) ? key : ""))
                .toList());
  }

  /** Returns what the first party learns, while the second prints nothing. */
  private String result(String first, String second) throws Exception {
    Cop.Pair pair = cop.pair(first + " --out -", second).succeeded();
    assertThat(pair.caller().out()).isEmpty();
    return pair.listener().out();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gmr21", "jsz22-r", "jsz22-s"})
  void bothCanGetAUnionByEachMethod(String method) throws Exception {
    cop.write("a", "pear\nfig\nfig\n");
    cop.write("b", "n,Fruit\n1,kiwi\n2,fig\n3,\n4,lime\n");
    String flags = " --result-to both --json --method " + method;
    Cop.Pair pair =
        cop.pair("union --in @a --out @x" + flags, "union --in @b --key fruit --out @y" + flags)
            .succeeded();
    assertThat(cop.path("x")).hasContent("fig\nkiwi\nlime\npear\n");
    assertThat(cop.path("y")).hasContent("Fruit\nfig\nkiwi\nlime\npear\n");
    assertThat(JSON.std.mapFrom(pair.listener().out()))
        .containsAllEntriesOf(
            Map.of(
                "operation",
                "union",
                "method",
                method,
                "resultTo",
                "both",
                "n",
                4,
                "ownKeys",
                2,
                "peerKeys",
                3,
                "repeats",
                1,
                "emptyKeys",
                0,
                "out",
                cop.path("x").toString()));
    assertThat(pair.listener().err()).contains("repeated keys, which count once: 1");
    assertThat(pair.caller().err()).contains("empty key left out: 1");
  }

  @Test
  void thePartyWithoutTheResultReportsOnlySizes() throws Exception {
    cop.write("a", "pear\nfig\n");
    Cop.Pair pair = cop.pair("count --in @a --json", "count --in @a --out @x --json").succeeded();
    assertThat(JSON.std.mapFrom(pair.listener().out()))
        .containsEntry("peerKeys", 2)
        .doesNotContainKeys("count", "out");
    assertThat(JSON.std.mapFrom(pair.caller().out())).containsEntry("count", 2);
  }

  @Test
  void compositeKeysKeepTheirPartsAndSortByThem() throws Exception {
    cop.write("a", "first,last\na,bc\nab,a\nz,\n\"x,y\",z\nq,r\0s\n");
    cop.write("b", "Surname;Given\nc;ab\nz;a\nz;x,y\n;z\ns;q\0r\n");
    String first = " --in @a --key first,last";
    String second = " --in @b --key given,surname";
    assertThat(result("union" + first, "union" + second).replace("\"", ""))
        .isEqualTo("first,last\na,bc\na,z\nab,a\nab,c\nq,r\0s\nq\0r,s\nx,y,z\n");
    assertThat(result("intersect" + first, "intersect" + second))
        .isEqualTo("first,last\n\"x,y\",z\n");
  }

  @Test
  void keysAreTrimmedAndComposedButOtherwiseExact() throws Exception {
    cop.write("a", " Zoe\u0308\u00a0\n007\nSTRASSE\n");
    cop.write("b", "Zo\u00eb\n7\nStraße\n");
    assertThat(result("union --in @a --no-header", "union --in @b --no-header"))
        .isEqualTo("007\n7\nSTRASSE\nStraße\nZo\u00eb\n");
    String folded = " --no-header --ignore-case";
    assertThat(result("intersect --in @a" + folded, "intersect --in @b" + folded))
        .isEqualTo("strasse\nzo\u00eb\n");
  }

  @ParameterizedTest
  @CsvSource({"'', 1", "--ignore-case, 3"})
  void aJoinComparesKeysAlike(String flag, int common) throws Exception {
    cop.write("a", "k\n Zoe\u0308\u00a0\n007\nSTRASSE\nΟΔΟΣ\n");
    cop.write("b", "k\nZo\u00eb\n7\nStraße\nοδοσ\n");
    for (String command : List.of("count", "join --side unique --count")) {
      String line = command + " --key k " + flag + " --in @";
      assertThat(result(line + "a", line + "b")).isEqualTo("count\n" + common + "\n");
    }
  }

  @Test
  void privateIdKeepsItsColumnApartFromAKeyOfThatName() throws Exception {
    cop.write("a", "ID,zone\n7,x\n");
    cop.write("b", "7,x\n");
    Cop.Pair pair =
        cop.pair("private-id --in @a --key id,zone", "private-id --in @b --no-header --key 1,2")
            .succeeded();
    assertThat(pair.listener().out()).matches("id,me.ID,zone\n\\w{32},7,x\n");
    assertThat(pair.caller().out()).matches("id,key1,key2\n\\w{32},7,x\n");
  }

  @Test
  void sumsAreExactAndMayGoToEitherParty() throws Exception {
    cop.write("a", "k;Net\na;1.234,50\nb;-0,10\na;1,000\nc;\nd;99\n;5\ne;9000000000000000,01\n");
    cop.write("b", "a\nb\nc\ne\n");
    String values = "sum --in @a --key k --value net";
    String sum = "sum_Net\n9000000000001235.410\n";
    assertThat(result(values, "sum --in @b")).isEqualTo(sum);
    Cop.Pair pair =
        cop.pair(values + " --result-to both", "sum --in @b --result-to both --json --out @x")
            .succeeded();
    assertThat(pair.listener().out()).isEqualTo(sum);
    assertThat(pair.listener().err()).contains("whose values add up: 1");
    assertThat(cop.path("x")).hasContent(sum);
    assertThat(JSON.std.mapFrom(pair.caller().out())).containsEntry("sum", "9000000000001235.410");
  }

  @Test
  void widthHidesTheLongestKey() throws Exception {
    cop.write("a", "a\n");
    cop.write("short", "b\nc\n");
    cop.write("long", "b\n" + "c".repeat(200) + "\n");
    assertThat(bytesSent("@short --width 200"))
        .isEqualTo(bytesSent("@long --width 200"))
        .isGreaterThan(bytesSent("@short"));
  }

  private int bytesSent(String flags) throws Exception {
    Cop.Pair pair = cop.pair("union --in @a --out -", "union --json --in " + flags).succeeded();
    return (Integer) JSON.std.mapFrom(pair.caller().out()).get("bytesSent");
  }

  @Test
  void thePeersTextStaysText() throws Exception {
    cop.write("a", "z\n");
    cop.write("b", "k\n=1+1\n+1 555 0100\n\"Lee, Bob\"\n\"x,=A1\"\n\"two\nlines\"\ne\u001b[2J\n");
    String peer = "union --in @b --key k";
    Cop.Pair pair = cop.pair("union --in @a --out -", peer).succeeded();
    assertThat(pair.listener().out())
        .isEqualTo("+1 555 0100\n'=1+1\nLee, Bob\ne\u001b[2J\n\"two\nlines\"\n\"x,=A1\"\nz\n");
    assertThat(pair.listener().err()).contains("apostrophe", "--raw");

    Cop.Running terminal = cop.start(Cop.listening("union --in @a --out - --raw"), true, Map.of());
    cop.run(Cop.calling(peer, terminal.port())).succeeded();
    assertThat(terminal.await().succeeded().out())
        .isEqualTo("+1 555 0100\n=1+1\nLee, Bob\ne\\x1b[2J\ntwo\\x0alines\nx,=A1\nz\n");
    assertThat(terminal.await().err()).as("progress").contains("%");
  }
}
