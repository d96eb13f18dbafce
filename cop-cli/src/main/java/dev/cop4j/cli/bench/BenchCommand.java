package dev.cop4j.cli.bench;

import dev.cop4j.bench.Harness;
import dev.cop4j.bench.Job;
import dev.cop4j.bench.LocalBench;
import dev.cop4j.bench.LocalPair;
import dev.cop4j.bench.Result;
import dev.cop4j.bench.Side;
import dev.cop4j.bench.TurnBench;
import dev.cop4j.cli.common.BadInputException;
import dev.cop4j.cli.common.ComputeOptions;
import dev.cop4j.cli.common.ConnectionOptions;
import dev.cop4j.cli.common.Console;
import dev.cop4j.transport.Link;
import dev.cop4j.transport.Tcp;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code cop bench}. */
@Command(
    name = "bench",
    description = {
      "Time a protocol between two processes, or two hosts, and verify every run.",
      "Without --listen or --connect it starts both parties here, each with half the processors."
          + " With them, the listener is the sender and its parameters govern."
    },
    footer = {"", "Example:", "  cop bench cop --n 2^16,2^20 --ot iknp,softspoken --link lan"})
public final class BenchCommand implements Callable<Integer> {
  private static final long LEAST_HEAP_MIB = 32;

  private final Console console;

  @Spec @Nullable CommandSpec spec;
  @Mixin JobOptions jobs = new JobOptions();
  @Mixin ComputeOptions compute = new ComputeOptions();
  @Mixin ConnectionOptions connection = new ConnectionOptions();

  @Option(
      names = "--link",
      paramLabel = "LINK",
      description = "Emulate loopback (the default), lan, wan, or RATE,RTT such as 1gbit,10ms.")
  String link = "loopback";

  @Option(names = "--tls", description = "Use mutual TLS, with identities made for the run.")
  boolean tls;

  @Option(
      names = "--heap",
      paramLabel = "SIZE",
      description = "Each party's heap, such as 256m or 4g.")
  @Nullable String heap;

  @Option(
      names = "--jvm-flag",
      paramLabel = "FLAG",
      description = "A flag for both parties' JVMs, as in --jvm-flag=-Xlog:gc:gc-%%p.log.")
  List<String> jvmFlags = new ArrayList<>();

  @Option(names = "--json", description = "Print one JSON object for each result.")
  boolean json;

  BenchCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    if (tls && given("--no-tls")) {
      throw new BadInputException("give --tls or --no-tls, not both");
    }
    Harness.Listener printer =
        json ? result -> console.out().println(result.toJson()) : new ResultTable(console);
    Harness.Listener output =
        result -> {
          printer.accept(result);
          if (console.out().checkError()) {
            throw new IOException("cannot write to standard output");
          }
        };
    if (jobs.isLocal()) {
      runAlone(output);
      return 0;
    }
    refuse("goes with the task routing", "--constant-time");
    if (jobs.takesTurns()) {
      runInTurns(output);
    } else if (connection.hasPeer()) {
      runOneSide(output);
    } else {
      runBothSides(output);
    }
    return 0;
  }

  private void runInTurns(Harness.Listener output) throws IOException {
    refuse(
        "does not go with the task turns, which runs in this JVM",
        "--listen",
        "--connect",
        "--link",
        "--tls",
        "--heap",
        "--jvm-flag");
    TurnBench bench = new TurnBench(compute.kernel(), compute.threads());
    for (Job job : jobs.jobs(Link.LOOPBACK.bitsPerSecond())) {
      for (Result result : bench.run(job)) {
        output.accept(result);
      }
    }
  }

  private void runAlone(Harness.Listener output) throws IOException {
    refuse(
        "is for tasks between two parties, and this one has one",
        "--listen",
        "--connect",
        "--link",
        "--tls",
        "--heap",
        "--jvm-flag",
        "--protocol",
        "--block",
        "--ot",
        "--ring",
        "--columns",
        "--bandwidth");
    LocalBench bench =
        new LocalBench(
            compute.kernel(), given("--threads") ? compute.threads() : 1, jobs.runs, jobs.warmup);
    for (int n : jobs.sizes()) {
      if ("routing".equals(jobs.task)) {
        refuse("means nothing to routing", "--bits");
        output.accept(bench.routing(n, compute.timing()));
      } else {
        for (int bits : Objects.requireNonNullElse(jobs.widths, List.of(Integer.SIZE))) {
          output.accept(bench.sort(n, bits));
        }
      }
    }
  }

  private void runBothSides(Harness.Listener output) throws IOException {
    refuse(
        "needs --listen or --connect; for TLS between two local parties, give --tls",
        "--identity",
        "--peer",
        "--ca",
        "--peer-name");
    Link emulated = Link.parse(link);
    int threads = given("--threads") ? compute.threads() : Math.max(1, compute.threads() / 2);
    List<String> flags = new ArrayList<>(jvmFlags);
    if (heap != null) {
      flags.add("-Xmx" + mebibytes(heap) + "m");
    }
    LocalPair pair =
        new LocalPair(emulated, tls, compute.kernel(), threads, connection.timeout(), flags);
    for (Job job : jobs.jobs(emulated.bitsPerSecond())) {
      output.accept(pair.run(job));
    }
  }

  private void runOneSide(Harness.Listener output) throws IOException {
    refuse("emulates a link on one machine, but between two hosts the link is real", "--link");
    refuse(
        "is for parties that cop starts; give this one's JVM flags, such as -Xmx4g, in COP_JAVA_OPTS",
        "--heap",
        "--jvm-flag");
    List<Job> list = jobs.jobs(JobOptions.USUAL_BITS_PER_SECOND);
    InetSocketAddress address = connection.address();
    Tcp.Builder tcp = connection.tcp(console);
    if (connection.listens()) {
      try (Tcp.Listener listener = tcp.bind(address)) {
        console.note("cop: listening on port " + listener.address().getPort());
        Harness.lead(side(listener::accept), list, output);
      }
    } else {
      console.note("cop: the listener's parameters govern this benchmark");
      Harness.follow(side(() -> tcp.connect(address)), output);
    }
  }

  private Side side(Side.Connector peer) {
    return new Side(peer, peer, Side.REAL, !given("--no-tls"), compute.kernel(), compute.threads());
  }

  private static long mebibytes(String size) {
    String text = size.toLowerCase(Locale.ROOT);
    long amount =
        text.matches("\\d{1,7}[mg]") ? Long.parseLong(text.substring(0, text.length() - 1)) : 0;
    long mebibytes = text.endsWith("g") ? amount << 10 : amount;
    if (mebibytes < LEAST_HEAP_MIB) {
      throw new BadInputException(
          "--heap takes a size from "
              + LEAST_HEAP_MIB
              + "m on, such as 256m or 4g, not '"
              + size
              + "'");
    }
    return mebibytes;
  }

  private void refuse(String reason, String... flags) {
    for (String flag : flags) {
      if (given(flag)) {
        throw new BadInputException(flag + " " + reason);
      }
    }
  }

  private boolean given(String flag) {
    return Objects.requireNonNull(spec).commandLine().getParseResult().hasMatchedOption(flag);
  }
}
