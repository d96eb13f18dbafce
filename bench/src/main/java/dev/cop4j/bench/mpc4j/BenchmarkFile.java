package dev.cop4j.bench.mpc4j;

import dev.cop4j.Ring;
import dev.cop4j.bench.Catalog;
import dev.cop4j.bench.Job;
import dev.cop4j.matrix.MatrixCop;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One of mpc4j's benchmark files. Its server is our sender, and its client our receiver. */
public final class BenchmarkFile {
  private static final Map<String, String> COPS =
      Map.of(
          "LLL24_NET", "network",
          "LLL24_FLAT_NET", "network",
          "GMR21_NET", "gmr21",
          "GMR21_FLAT_NET", "gmr21",
          "MS13_NET", "ms13",
          "LLL24_CST", "matrix",
          "CGP20_CST", "cgp20",
          "PRRS24_OPRF", "wprf");
  private static final Map<String, String> UNIONS =
      Map.of("GMR21", "gmr21", "JSZ22_SFC", "jsz22-r", "JSZ22_SFS", "jsz22-s");
  private static final List<String> ADDRESS_KEYS =
      List.of("server_name", "server_ip", "server_port", "client_name", "client_ip", "client_port");

  private static final int BY_TOTAL = 1;
  private static final int BY_WIDTH = 2;
  private static final int LEAST_LOG_WIDTH = 4;
  private static final int MOST_LOG_WIDTH = 24;
  private static final int MOST_LOG_ROWS = 28;
  private static final int MOST_LOG_ITEMS = 26;
  private static final int MOST_LOG_TOTAL = 52;
  private static final int USUAL_LOG_TOTAL = 28;
  private static final int USUAL_BLOCK = 32;

  /** A file names its protocol, OT and block size, so nothing is planned for this rate. */
  private static final long BITS_PER_SECOND = 1_000_000_000;

  private record Size(int n, int bytes, @Nullable Integer receiverN) {}

  private final Keys keys;
  private final List<String> remarks = new ArrayList<>();
  private final String ot;
  private final @Nullable String method;
  private final boolean oneThread;
  private final String protocol;
  private final @Nullable Integer block;
  private final List<Size> sizes;

  private BenchmarkFile(Keys keys) {
    this.keys = keys;
    boolean cop = keys.choice("pto_type", List.of("ROSN", "PSU", "OO_PSU")).equals("ROSN");
    ADDRESS_KEYS.forEach(keys::find);
    this.method = cop ? null : UNIONS.get(keys.choice("psu_pto_name", UNIONS.keySet()));
    this.oneThread = !cop && !keys.flag("parallel");
    String copKey = cop ? "rosn_pto_name" : "rosn_type";
    this.protocol = cop || keys.has(copKey) ? protocol(copKey) : "network";
    this.ot = ot();
    this.block = Catalog.takesBlock(protocol) ? block() : null;
    this.sizes = cop ? copSizes() : setSizes();
  }

  /** Throws IllegalArgumentException, with the key at fault, unless the file can be run. */
  public static BenchmarkFile read(Path path) throws IOException {
    return new BenchmarkFile(new Keys(path));
  }

  private String protocol(String key) {
    String name = Objects.requireNonNull(COPS.get(keys.choice(key, COPS.keySet())));
    if (!Catalog.takesBlock(name)) {
      return name;
    }
    boolean outInside =
        keys.has("decomposer_type")
            && keys.choice("decomposer_type", List.of("LLL24", "CGP20")).equals("CGP20");
    if (name.equals("cgp20") && !outInside) {
      remarks.add("cgp20 always cuts out-inside here, as with decomposer_type = CGP20");
    }
    return name.equals("matrix") && outInside ? Catalog.OUT_INSIDE : name;
  }

  private String ot() {
    boolean silent = keys.flag("silent_cot");
    if (!silent && protocol.equals("wprf")) {
      remarks.add("wprf always runs on silent OT here, as with silent_cot = true");
      return "silent";
    }
    return silent ? "silent" : "iknp";
  }

  private int block() {
    int size =
        keys.has("decompose_t") ? keys.number("decompose_t", 2, MatrixCop.MAX_BLOCK) : USUAL_BLOCK;
    if (Integer.bitCount(size) != 1) {
      throw keys.error("decompose_t must be a power of two, not " + size);
    }
    return size;
  }

  private List<Size> copSizes() {
    List<Integer> logRows = keys.numbers("log_data_size", 0, MOST_LOG_ROWS);
    int mode = keys.number("mode_code", 1, BY_TOTAL | BY_WIDTH);
    Set<Size> found = new LinkedHashSet<>();
    if ((mode & BY_TOTAL) != 0) {
      for (int logTotal : keys.numbers("log_total_byte_length", 0, MOST_LOG_TOTAL)) {
        logRows.stream()
            .filter(log -> logTotal - log >= LEAST_LOG_WIDTH)
            .forEach(log -> found.add(size(log, logTotal - log)));
      }
    }
    if ((mode & BY_WIDTH) != 0) {
      int most =
          keys.has("log_max_total")
              ? keys.number("log_max_total", 0, MOST_LOG_TOTAL)
              : USUAL_LOG_TOTAL;
      for (int logWidth : keys.numbers("log_payload_size", 0, MOST_LOG_WIDTH)) {
        logRows.stream()
            .filter(log -> log + logWidth <= most)
            .forEach(log -> found.add(size(log, logWidth)));
      }
    }
    if (found.isEmpty()) {
      throw keys.error(
          "no size is left: log_total_byte_length must give rows of 16 bytes or more, and"
              + " log_payload_size a total within log_max_total");
    }
    return List.copyOf(found);
  }

  private List<Size> setSizes() {
    int bytes = keys.number("element_byte_length", 1, 1 << MOST_LOG_WIDTH);
    List<Integer> server = keys.numbers("server_log_set_size", 0, MOST_LOG_ITEMS);
    List<Integer> client = keys.numbers("client_log_set_size", 0, MOST_LOG_ITEMS);
    if (server.size() != client.size()) {
      throw keys.error("server_log_set_size and client_log_set_size must be lists of one length");
    }
    return IntStream.range(0, server.size())
        .mapToObj(i -> new Size(1 << server.get(i), bytes, 1 << client.get(i)))
        .toList();
  }

  private Size size(int logRows, int logWidth) {
    if (logWidth > MOST_LOG_WIDTH) {
      throw keys.error(
          "log_total_byte_length gives rows of 2^" + logWidth + " bytes, and the limit is 2^24");
    }
    return new Size(1 << logRows, 1 << logWidth, null);
  }

  /** Returns the file's jobs, each checked. Null leaves the repeats to the harness. */
  public List<Job> jobs(@Nullable Integer runs, @Nullable Integer warmup) {
    List<Job> jobs = new ArrayList<>();
    for (Size size : sizes) {
      String ring = Ring.xor(Byte.SIZE * size.bytes()).toString();
      jobs.add(
          new Job(
                  method == null ? "cop" : "psu",
                  protocol,
                  block,
                  ot,
                  size.n(),
                  ring,
                  BITS_PER_SECOND,
                  runs,
                  warmup,
                  method,
                  size.receiverN())
              .checked());
    }
    return jobs;
  }

  /** Whether the file asks for a single thread. */
  public boolean hasOneThread() {
    return oneThread;
  }

  /** Returns where this run departs from the file. */
  public List<String> remarks() {
    List<String> all = new ArrayList<>(remarks);
    List<String> unused = new ArrayList<>(keys.unused());
    if (unused.removeAll(List.of("save_path", "append_string"))) {
      all.add("save_path and append_string have no effect: results go to standard output");
    }
    if (!unused.isEmpty()) {
      all.add("these keys have no effect on this run: " + String.join(", ", unused));
    }
    return all;
  }

  public boolean isServer(String ownName) {
    String server = keys.text("server_name");
    String client = keys.text("client_name");
    if (server.equals(client)) {
      throw keys.error("server_name and client_name are both " + server);
    }
    if (!ownName.equals(server) && !ownName.equals(client)) {
      throw keys.error("its parties are " + server + " and " + client + ", not " + ownName);
    }
    return ownName.equals(server);
  }

  /** Returns the address, not yet looked up, of the one connection. */
  public InetSocketAddress serverAddress() {
    return InetSocketAddress.createUnresolved(
        keys.text("server_ip"), keys.number("server_port", 1, 0xffff));
  }
}
