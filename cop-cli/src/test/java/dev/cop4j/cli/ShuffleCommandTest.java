package dev.cop4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ShuffleCommandTest extends CommandTest {
  private static final int N = 40;
  private static final String TABLE = Cop.numbers(N);
  private static final String A = "shuffle --in @a.share --out @c.share";
  private static final String B = "shuffle --in @b.share --out @d.share";

  private void assertShuffled() throws Exception {
    String result = cop.reveal("c.share", "d.share");
    assertThat(result).isNotEqualTo(TABLE);
    assertThat(result.lines()).containsExactlyInAnyOrderElementsOf(TABLE.lines().toList());
  }

  @Test
  void shufflesShares() throws Exception {
    cop.permute(TABLE, TABLE, "").succeeded();
    cop.pair(A, B).succeeded();
    assertShuffled();
  }

  @Test
  void shufflesOnePartysTable() throws Exception {
    cop.write("rows.csv", TABLE);
    cop.pair("shuffle --out @c.share", "shuffle --out @d.share").disagreed("no rows", "--in");
    cop.pair("shuffle --out @c.share", "shuffle --in @rows.csv --ring z32 --out @d.share")
        .succeeded();
    assertShuffled();
  }

  @Test
  void aRowThatMayBeDataIsNotSentAsAHeader() throws Exception {
    cop.write("rows.csv", "Ada,Oslo\nBob,Rome\n");
    cop.refuses("shuffle --in @rows.csv --out @c.share", "line 1", "--no-header");
  }

  @Test
  void spendsOneStoredCopOfEachRole() throws Exception {
    cop.permute(TABLE, TABLE, "").succeeded();
    cop.precompute("x", "--n 40 --bits 64", "");
    cop.precompute("y", "--n 40 --bits 16", "");
    cop.precompute("large", "--n 41 --bits 16", "");
    cop.precompute("chosen", "--n 40 --bits 16", "--permutation @pi.txt");

    cop.refuses(A + " --cop @x-s.cop", "once in each role");
    cop.refuses(A + " --cop @x-s.cop --cop @y-s.cop", "once in each role");
    cop.refuses(
        A + " --cop @x-s.cop --cop @large-r.cop",
        "41 rows",
        "cannot be padded",
        "--n 40 --bits 16");
    cop.refuses(A + " --cop @x-s.cop --cop @chosen-r.cop", "without --permutation");
    cop.pair(A + " --cop @x-s.cop --cop @y-r.cop", B + " --cop @x-r.cop --cop @chosen-s.cop")
        .disagreed("COP's id");

    cop.pair(A + " --cop @x-s.cop --cop @y-r.cop", B + " --cop @x-r.cop --cop @y-s.cop")
        .succeeded();
    assertShuffled();
    for (String name : List.of("x-s.cop", "x-r.cop", "y-s.cop", "y-r.cop")) {
      assertThat(cop.isSpent(name)).as(name).isTrue();
    }
  }
}
