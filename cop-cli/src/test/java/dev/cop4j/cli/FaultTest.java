package dev.cop4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cop4j.cli.share.Share;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Kills or freezes one party's process in each phase, and watches the other. */
class FaultTest {
  private static final int N = 2000;
  private static final int ROW_BYTES = 32;
  private static final int TIMEOUT_SECONDS = 4;

  /** What a loaded machine may add. It is far below the default timeout. */
  private static final int SLACK_SECONDS = 15;

  private static final String PLAN = " --protocol network --ot iknp";
  private static final String SENDER =
      "permute --in @n.txt --out @a.share --width " + ROW_BYTES + PLAN;
  private static final String RECEIVER = "permute --permutation @n.txt --out @b.share" + PLAN;

  /** All that the sender sends in a run without faults. */
  private static int senderBytes;

  private final List<AutoCloseable> started = new ArrayList<>();

  enum Phase {
    OPENING,
    BASE_OT,
    OFFLINE,
    ONLINE,
    SAVING,
    CONFIRMING;

    /** The sender listens. The last phases hold back the word that the victim needs to go on. */
    Relay.Point point(boolean victimSends) {
      return switch (this) {
        case OPENING -> saying(victimSends, "cop permute");
        case BASE_OT -> after(2000);
        case OFFLINE -> after(senderBytes / 2);
        case ONLINE -> after(senderBytes - N * ROW_BYTES / 2);
        case SAVING -> saying(!victimSends, "computed");
        case CONFIRMING -> saying(!victimSends, "saved");
      };
    }

    private static Relay.Point after(int bytes) {
      return (byListener, sent) -> byListener && sent.length() > bytes;
    }

    private static Relay.Point saying(boolean listener, String word) {
      return (byListener, sent) ->
          byListener == listener && sent.indexOf(word, sent.length() - (1 << 14)) >= 0;
    }
  }

  private record Survivor(
      Cop cop, String share, Cop.Running running, CompletableFuture<Duration> delay) {}

  @BeforeAll
  static void measureARun(@TempDir Path dir) throws Exception {
    Cop cop = new Cop(dir);
    cop.write("n.txt", Cop.numbers(N));
    Cop.Running sender = cop.start(Cop.listening(SENDER));
    try (Relay relay = new Relay(sender.port(), Relay.NEVER)) {
      cop.run(Cop.calling(RECEIVER, relay.port())).succeeded();
      sender.await().succeeded();
      senderBytes = relay.fromListener().length();
    }
  }

  @AfterEach
  void stopAll() throws Exception {
    for (AutoCloseable each : started) {
      each.close();
    }
  }

  @ParameterizedTest
  @EnumSource
  void theSurvivorExitsWithStatus3AndNoPartialFile(Phase phase, @TempDir Path dir)
      throws Exception {
    // The faults are set off one after another, and their timeouts then run side by side.
    List<Survivor> survivors = new ArrayList<>();
    for (String signal : List.of("STOP", "KILL")) {
      for (boolean victimSends : List.of(true, false)) {
        Cop cop = new Cop(Files.createDirectory(dir.resolve(signal + victimSends)));
        survivors.add(strike(cop, phase, signal, victimSends));
      }
    }
    for (Survivor survivor : survivors) {
      Cop.Outcome outcome = survivor.running.await();
      outcome.failed(3, "peer");
      assertThat(survivor.delay.get())
          .isLessThan(Duration.ofSeconds(TIMEOUT_SECONDS + SLACK_SECONDS));
      if (outcome.err().contains("is whole and was kept")) {
        assertThat(phase).isEqualTo(Phase.CONFIRMING);
        assertThat(Share.read(survivor.cop.path(survivor.share)).table().rows().size())
            .isEqualTo(N);
      } else {
        assertThat(survivor.cop.files()).as(outcome.err()).doesNotContain(survivor.share);
      }
      if (phase != Phase.CONFIRMING) {
        assertThat(survivor.cop.files()).containsExactly("n.txt");
      }
    }
  }

  private Survivor strike(Cop cop, Phase phase, String signal, boolean victimSends)
      throws Exception {
    cop.write("n.txt", Cop.numbers(N));
    Cop.Running sender = start(cop, Cop.listening(SENDER), victimSends, phase);
    Relay relay = new Relay(sender.port(), phase.point(victimSends));
    started.add(relay);
    Cop.Running receiver = start(cop, Cop.calling(RECEIVER, relay.port()), !victimSends, phase);
    Cop.Running victim = victimSends ? sender : receiver;
    Cop.Running survivor = victimSends ? receiver : sender;

    relay.awaitPoint();
    halt(victim.process(), signal);
    long struck = System.nanoTime();
    relay.release();
    return new Survivor(
        cop,
        victimSends ? "b.share" : "a.share",
        survivor,
        survivor.end().thenApply(outcome -> Duration.ofNanos(System.nanoTime() - struck)));
  }

  /**
   * Linux hands STOP to one thread, and the others run on until that one has had its turn. On a
   * busy machine that is long enough to answer the peer, so this waits for the stop.
   */
  private static void halt(Process victim, String signal) throws Exception {
    String kill = "kill -s " + signal + " " + victim.pid();
    assertThat(new ProcessBuilder("sh", "-c", kill).start().waitFor()).isZero();
    Path status = Path.of("/proc", Long.toString(victim.pid()), "status");
    if (signal.equals("STOP") && Files.exists(status)) {
      long deadline = System.nanoTime() + Duration.ofSeconds(Cop.DEADLINE_SECONDS).toNanos();
      while (!Files.readString(status).contains("(stopped)")) {
        assertThat(deadline - System.nanoTime()).as("time left to stop").isPositive();
        Thread.sleep(1);
      }
    }
  }

  /** Starting a JVM is slow, so the survivor is a process of its own in one phase only. */
  private Cop.Running start(Cop cop, String line, boolean victim, Phase phase) throws IOException {
    String whole = victim ? line : line + " --wait 60 --timeout " + TIMEOUT_SECONDS;
    Cop.Running running = victim || phase == Phase.OFFLINE ? cop.spawn(whole) : cop.start(whole);
    started.add(running);
    return running;
  }
}
