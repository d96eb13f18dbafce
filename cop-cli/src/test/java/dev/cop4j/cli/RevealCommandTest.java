package dev.cop4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RevealCommandTest extends CommandTest {
  private static final String A = "reveal --in @a.share";
  private static final String B = "reveal --in @b.share";

  @Test
  void thePartyWithAnOutputGetsTheResult() throws Exception {
    cop.permute("n\n4000000000\n1\n2\n", ROTATION, "--ring z32").succeeded();
    String table = "n\n2\n4000000000\n1\n";

    Cop.Pair toCaller = cop.pair(A, B + " --out -").succeeded();
    assertThat(toCaller.caller().out()).isEqualTo(table);
    assertThat(toCaller.listener().out()).isEmpty();

    Cop.Pair toBoth =
        cop.pair(A + " --result-to both --out @t.csv --json", B + " --result-to both").succeeded();
    assertThat(cop.path("t.csv")).hasContent(table);
    assertThat(toBoth.caller().out()).isEqualTo(table);
    assertThat(toBoth.listener().out()).contains("\"resultTo\":\"both\"");
  }

  @Test
  void whoLearnsTheResultIsAgreed() throws Exception {
    cop.permute(PEOPLE, ROTATION, "").succeeded();
    cop.pair(A + " --out @x", B + " --out @y").disagreed("--result-to both");
    cop.pair(A, B).disagreed("neither party", "--out");
    cop.pair(A + " --result-to both --out @x", B).disagreed("both", "peer");
    cop.pair(A + " --out @x", A).disagreed("same half");
    cop.refuses(A + " --result-to peer --out @x", "nothing to write");
    assertThat(cop.files()).doesNotContain("x", "y");
  }

  @Test
  void sharesMustBeTheTwoHalvesOfOneRun() throws Exception {
    cop.permute(PEOPLE, ROTATION, "").succeeded();
    Files.copy(cop.path("a.share"), cop.path("old.share"));
    cop.permute(PEOPLE, ROTATION, "").succeeded();
    cop.run("reveal @old.share @b.share --out @x").failed(2, "different runs");
    cop.run("reveal @a.share @a.share --out @x").failed(2, "same half");
    cop.run("reveal @a.share @rows.csv --out @x").failed(2, "rows.csv", "not a COP or share");
    cop.pair("reveal --in @old.share --out @x", B).disagreed("different runs");
    assertThat(cop.files()).doesNotContain("x");
  }

  @Test
  void formulasAndControlCharactersStayText() throws Exception {
    cop.permute("name\u001b,=n\n=cmd(),-5\n\u001b[2J,+44 20 7946-0018\n", "0 1", "--header")
        .succeeded();
    Cop.Outcome piped = cop.run("reveal @a.share @b.share").succeeded();
    assertThat(piped.out()).isEqualTo("name\u001b,'=n\n'=cmd(),-5\n\u001b[2J,+44 20 7946-0018\n");
    assertThat(piped.err()).contains("apostrophe: 2", "--raw");
    for (String line :
        List.of("reveal --raw @a.share @b.share", "show @b.share", "show --csv @b.share")) {
      assertThat(cop.start(line, true, Map.of()).await().out())
          .contains("name\\x1b")
          .doesNotContain("\u001b");
    }
  }

  @Test
  void exportedNumbersAddUp() throws Exception {
    cop.permute("5\n-1\n9\n", ROTATION, "--ring p:65537").succeeded();
    List<String> a = cop.run("show --csv @a.share").out().lines().toList();
    List<String> b = cop.run("show --csv @b.share").out().lines().toList();
    assertThat(
            IntStream.range(0, 3)
                .map(i -> (Integer.parseInt(a.get(i)) + Integer.parseInt(b.get(i))) % 65537))
        .containsExactly(9, 5, 65536);
  }

  @Test
  void sharesOfFormatVersion1StillOpen() throws Exception {
    for (String name : List.of("text-1", "text-2", "integers-1", "integers-2")) {
      try (InputStream in = getClass().getResourceAsStream("/shares-v1/" + name + ".share")) {
        Files.copy(in, cop.path(name));
      }
    }
    assertThat(cop.reveal("text-1", "text-2")).isEqualTo("name,town\nZoë,\nAda,\"Oslo, Norway\"\n");
    assertThat(cop.reveal("integers-1", "integers-2")).isEqualTo("7,65536\n-3,0\n");
  }
}
