package dev.cop4j.cli;

import dev.cop4j.cli.common.Console;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
    name = "demo",
    description = {
      "See two parties compute on made-up lists, over TLS on this machine.",
      "It needs no files, and leaves none."
    },
    footer = {"", "Example:", "  cop demo"})
final class DemoCommand implements Callable<Integer> {
  private static final String ALICE =
      """
      email,spent
      plum@example.com,40.00
      fig@example.com,12.50
      kiwi@example.com,7.25
      lime@example.com,30.00
      yuzu@example.com,5.00
      """;

  private static final String BOB =
      """
      email,region
      lime@example.com,north
      pear@example.com,south
      fig@example.com,north
      date@example.com,north
      kiwi@example.com,south
      plum@example.com,south
      """;

  private static final String ALICE_IDENTITY = "identity --out alice.pem";
  private static final String BOB_IDENTITY = "identity --out bob.pem";
  private static final String ALICE_UNION = "union --in alice.csv --key email --out -";
  private static final String BOB_UNION = "union --in bob.csv --key email";
  private static final String JOIN = "join --key email --side unique --group-by region --sum spent";
  private static final String ALICE_TLS = "--identity alice.pem --peer ";
  private static final String BOB_TLS = "--identity bob.pem --peer ";

  private final Console console;

  DemoCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    say("Alice and Bob each have a table that the other must not see.\n");
    say(sideBySide("alice.csv\n" + ALICE, "bob.csv\n" + BOB));
    try (DemoStage stage = new DemoStage()) {
      stage.write("alice.csv", ALICE);
      stage.write("bob.csv", BOB);
      String alice = " " + ALICE_TLS + stage.run(BOB_IDENTITY).strip();
      String bob = " " + BOB_TLS + stage.run(ALICE_IDENTITY).strip();

      say("Both now run here, over TLS on loopback. First 'cop union', for Alice:\n");
      say(stage.run(ALICE_UNION + alice, BOB_UNION + bob).indent(4));
      say(
          """
          Alice learned this list, and so how many addresses they share, but not which.
          Bob learned only how many addresses Alice has.
          """);

      say("Then 'cop join --group-by region --sum spent', for Bob:\n");
      say(
          stage
              .run(JOIN + " --in alice.csv" + alice, JOIN + " --in bob.csv --out -" + bob)
              .indent(4));
      say(
          """
          Bob learned what their common customers spent by region, but not who they are.
          Alice learned only how many customers they have in common.
          """);
    }
    say("For the union on two hosts, each makes an identity and sends the other the");
    say("fingerprint that it prints. Then each runs one command:\n");
    say("  # Alice");
    say("  cop " + ALICE_IDENTITY);
    say("  cop " + ALICE_UNION + " \\");
    say("      --listen 0.0.0.0:7000 " + ALICE_TLS + "BOB_FINGERPRINT");
    say("  # Bob");
    say("  cop " + BOB_IDENTITY);
    say("  cop " + BOB_UNION + " \\");
    say("      --connect ALICE_HOST:7000 " + BOB_TLS + "ALICE_FINGERPRINT");
    return 0;
  }

  private void say(String text) {
    console.out().println(text);
  }

  private static String sideBySide(String left, String right) {
    List<String> lefts = left.lines().toList();
    List<String> rights = right.lines().toList();
    StringBuilder both = new StringBuilder();
    for (int i = 0; i < rights.size(); i++) {
      both.append("    %-30s%s\n".formatted(i < lefts.size() ? lefts.get(i) : "", rights.get(i)));
    }
    return both.toString();
  }
}
