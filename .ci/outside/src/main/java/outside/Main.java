package outside;

import dev.cop4j.CopProtocol;
import dev.cop4j.Kernel;
import dev.cop4j.Permutation;
import dev.cop4j.Permute;
import dev.cop4j.ResultTo;
import dev.cop4j.Reveal;
import dev.cop4j.Ring;
import dev.cop4j.Rows;
import dev.cop4j.Session;
import dev.cop4j.join.Column;
import dev.cop4j.join.Join;
import dev.cop4j.join.Query;
import dev.cop4j.join.Table;
import dev.cop4j.linear.LinearCop;
import dev.cop4j.matrix.MatrixCop;
import dev.cop4j.network.NetworkCop;
import dev.cop4j.pq.PostQuantumOt;
import dev.cop4j.psu.ItemSet;
import dev.cop4j.psu.SetOperations;
import dev.cop4j.transport.Identity;
import dev.cop4j.transport.Tcp;
import dev.cop4j.transport.Tls;
import dev.cop4j.transport.Transport;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;

/** Uses every library between two threads, over TLS, and prints the results and what got loaded. */
public final class Main {
  private static final CopProtocol NETWORK = NetworkCop.waksman();
  private static final Map<String, CopProtocol> PROTOCOLS =
      new TreeMap<>(
          Map.of(
              "network", NETWORK, "matrix", MatrixCop.halfTree(), "linear", LinearCop.weakPrf()));

  private Main() {}

  public static void main(String[] args) throws Exception {
    Identity alice = Identity.generate("alice");
    Identity bob = Identity.generate("bob");
    try (Tcp.Listener listener =
        Tcp.builder(Tls.pinned(alice, bob.fingerprint()))
            .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
      FutureTask<Void> peer =
          new FutureTask<>(
              () -> {
                bob(Tcp.connect(listener.address(), Tls.pinned(bob, alice.fingerprint())));
                return null;
              });
      new Thread(peer).start();
      alice(listener.accept());
      peer.get();
    }
    System.out.println("named module: " + Session.class.getModule().isNamed());
    Pattern.compile("lib(cop-|netty_)[\\w-]+")
        .matcher(Files.readString(Path.of("/proc/self/maps")))
        .results()
        .map(match -> "loaded " + match.group())
        .distinct()
        .forEach(System.out::println);
  }

  private static void alice(Transport transport) throws IOException {
    try (Session session = open(transport)) {
      for (var protocol : PROTOCOLS.entrySet()) {
        Rows rows = Rows.of(Ring.xor(64), 10, 20, 30);
        Rows share = Permute.send(session, protocol.getValue(), rows);
        Rows permuted = Reveal.run(session, share, ResultTo.ME).orElseThrow();
        System.out.println(protocol.getKey() + ": " + Arrays.toString(permuted.toLongs()));
      }
      ItemSet union =
          SetOperations.using(NETWORK)
              .union(session, ItemSet.ofStrings(List.of("a", "b")), ResultTo.ME)
              .value()
              .orElseThrow();
      System.out.println("union: " + union.size());
      Table joined = Join.run(session, NETWORK, keys("a", "b"), ResultTo.ME).value().orElseThrow();
      System.out.println("join: " + joined.size());
    }
  }

  private static void bob(Transport transport) throws IOException {
    try (Session session = open(transport)) {
      for (CopProtocol protocol : PROTOCOLS.values()) {
        Reveal.run(
            session, Permute.receive(session, protocol, Permutation.of(2, 0, 1)), ResultTo.PEER);
      }
      SetOperations.using(NETWORK)
          .union(session, ItemSet.ofStrings(List.of("b", "c")), ResultTo.PEER);
      Join.run(session, NETWORK, keys("b", "c"), ResultTo.PEER);
    }
  }

  private static Session open(Transport transport) throws IOException {
    return Session.builder().kernel(Kernel.NATIVE).baseOt(PostQuantumOt.bike()).open(transport);
  }

  private static Query keys(String first, String second) {
    Table table = Table.builder(Column.text("key")).add(first).add(second).build();
    return Query.unique(table).on("key").build();
  }
}
