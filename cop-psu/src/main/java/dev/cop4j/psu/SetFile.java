package dev.cop4j.psu;

import dev.cop4j.error.BadFileException;
import dev.cop4j.internal.Inside;
import dev.cop4j.internal.cop.OneTime;
import dev.cop4j.internal.store.AtomicFile;
import dev.cop4j.internal.store.Claim;
import dev.cop4j.internal.store.ContainerReader;
import dev.cop4j.internal.store.ContainerWriter;
import dev.cop4j.internal.store.FileKind;
import dev.cop4j.psu.SetPrecomputation.Description;
import dev.cop4j.psu.internal.sets.Precomputed;
import dev.cop4j.psu.internal.sets.Scheme;
import dev.cop4j.psu.internal.sets.Shape;
import dev.cop4j.psu.internal.sets.Stock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A {@link SetPrecomputation} in a file, which can be spent once.
 *
 * <pre>{@code
 * SetFile.Destination out = SetFile.create(path);  // checks the path, before connecting
 * out.write(sets.precompute(session, Role.RECEIVER, maxOwn, maxPeer));
 *
 * try (SetFile file = SetFile.open(path)) {        // later
 *   SetOperations.spending(file.load()).union(session, items, ResultTo.ME);
 * }
 * }</pre>
 *
 * <p>It is locked, marked and emptied as a {@link dev.cop4j.store.CopFile} is. <b>A copy, backup or
 * snapshot of the file cannot be protected</b>, and using one twice shows the peer items of the
 * set.
 */
public final class SetFile implements AutoCloseable {
  private static final String ROLE = "role";
  private static final String ID = "id";
  private static final String METHOD = "method";
  private static final String SENDER_BOUND = "sender bound";
  private static final String RECEIVER_BOUND = "receiver bound";

  /** The halves that came from files. Storing one again could leave two usable copies. */
  private static final Set<SetPrecomputation> LOADED =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private record Header(UUID id, Shape shape, boolean sender, boolean spent) {
    static Header read(ContainerReader in) throws BadFileException {
      in.requireKind(FileKind.SET);
      Function<String, Integer> bound = text -> Shape.checkSize(Long.parseLong(text));
      Shape shape =
          new Shape(
              in.field(METHOD, Scheme::labelled),
              in.field(SENDER_BOUND, bound),
              in.field(RECEIVER_BOUND, bound));
      String role = in.field(ROLE, text -> text);
      boolean sender = role.equals("sender");
      if (shape.scheme() == Scheme.JSZ22_S || !(sender || role.equals("receiver"))) {
        throw in.damaged("its header has an impossible method or role");
      }
      in.checkBodyBytes(Stock.fileBytes(shape, sender));
      return new Header(in.field(ID, UUID::fromString), shape, sender, in.isSpent());
    }

    Description description() {
      return Description.of(id, shape, sender, spent);
    }
  }

  private final Path path;
  private final Claim claim;
  private final Header header;
  private @Nullable SetPrecomputation loaded;
  private boolean readable = true;

  private SetFile(Path path, Claim claim, Header header) {
    this.path = path;
    this.claim = claim;
    this.header = header;
  }

  /**
   * Checks that a new file can be written at {@code path}. Nothing is there until it is written.
   *
   * @throws java.nio.file.FileAlreadyExistsException if there is a file already
   */
  public static Destination create(Path path) throws IOException {
    return new Destination(AtomicFile.prepare(path, AtomicFile.Existing.REFUSE));
  }

  /** As {@link #create}, but writing will replace any file that is there. */
  public static Destination createOrReplace(Path path) throws IOException {
    return new Destination(AtomicFile.prepare(path, AtomicFile.Existing.REPLACE));
  }

  /**
   * Reads a file's description alone. The file may be spent, in use or read-only.
   *
   * @throws BadFileException if it is no such file that this release can read
   */
  public static Description describe(Path path) throws IOException {
    return Claim.inspect(path, Header::read).description();
  }

  /**
   * Opens and locks a file. Do this, and load it, before connecting to the peer.
   *
   * @throws BadFileException if it is spent, in use, or no such file that this release can read
   * @throws java.nio.file.FileSystemException if it is missing or read-only
   */
  public static SetFile open(Path path) throws IOException {
    Claim claim = Claim.on(path, FileKind.SET);
    try {
      return new SetFile(path, claim, Header.read(claim.reader()));
    } catch (IOException | RuntimeException e) {
      claim.close();
      throw e;
    }
  }

  /** Returns the description that the file had when it was opened. */
  public Description description() {
    return header.description();
  }

  /**
   * Loads the half, the first time, and returns it. Spend it while this file is open.
   *
   * @throws BadFileException if its contents are damaged
   */
  public synchronized SetPrecomputation load() throws IOException {
    if (loaded == null) {
      if (!readable) {
        throw new IllegalStateException(path + " is closed, or failed to load; open it again");
      }
      readable = false;
      OneTime<Stock> stock = new OneTime<>(Stock.read(claim.reader(), header.shape, header.sender));
      stock.keptIn(claim::markSpent);
      loaded =
          new SetPrecomputation(new Precomputed(header.id, header.shape, header.sender, stock));
      LOADED.add(loaded);
    }
    return loaded;
  }

  /** Unlocks the file. If it is unspent, the file stays usable, and the loaded half is not. */
  @Override
  public synchronized void close() throws IOException {
    readable = false;
    claim.close();
  }

  /** A checked path. The file will be private to the user, and appear whole or not at all. */
  public static final class Destination {
    private final AtomicFile file;

    private Destination(AtomicFile file) {
      this.file = file;
    }

    /**
     * Stores the half, which spends the object. If this throws, the object is as it was.
     *
     * @throws IllegalStateException if it is spent, or came from a file; move that file instead
     */
    public void write(SetPrecomputation precomputation) throws IOException {
      Precomputed half = Inside.of(precomputation);
      Map<String, String> fields =
          Map.of(
              ROLE, half.sender() ? "sender" : "receiver",
              ID, half.id().toString(),
              METHOD, half.shape().scheme().label(),
              SENDER_BOUND, Integer.toString(half.shape().senderBound()),
              RECEIVER_BOUND, Integer.toString(half.shape().receiverBound()));
      // Holding the stock's own monitor keeps another thread from spending it meanwhile.
      synchronized (half.stock()) {
        Stock stock = half.stock().peek();
        if (LOADED.contains(precomputation)) {
          throw new IllegalStateException(
              "this precomputation is in a file already; move that file instead");
        }
        ContainerWriter.write(file, FileKind.SET, fields, stock::writeTo);
        half.stock().spend();
      }
    }
  }
}
