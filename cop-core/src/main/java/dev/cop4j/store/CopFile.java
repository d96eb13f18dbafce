package dev.cop4j.store;

import dev.cop4j.Permutation;
import dev.cop4j.ReceiverCop;
import dev.cop4j.Ring;
import dev.cop4j.Rows;
import dev.cop4j.SenderCop;
import dev.cop4j.error.BadFileException;
import dev.cop4j.error.BadFileException.Problem;
import dev.cop4j.internal.Heap;
import dev.cop4j.internal.Inside;
import dev.cop4j.internal.cop.OneTime;
import dev.cop4j.internal.cop.ReceiverHalf;
import dev.cop4j.internal.cop.SenderHalf;
import dev.cop4j.internal.rows.RowBuffer;
import dev.cop4j.internal.store.AtomicFile;
import dev.cop4j.internal.store.Claim;
import dev.cop4j.internal.store.ContainerWriter;
import dev.cop4j.internal.store.FileKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Half of a COP in a file, which can be spent once.
 *
 * <pre>{@code
 * CopFile.Destination out = CopFile.create(path);  // checks the path, before connecting
 * out.write(protocol.send(session, n, ring));
 *
 * try (CopFile file = CopFile.open(path)) {        // later
 *   Rows share = file.sender().permute(session, rows);
 * }
 * }</pre>
 *
 * <p>An open file is locked against other processes and threads. Spending its COP marks it on disk
 * and removes its secrets, before the first byte that depends on them leaves; a run that fails
 * earlier leaves it usable. <b>A copy, backup or snapshot of the file cannot be protected</b>, and
 * using one COP twice shows the receiver the difference of the two inputs.
 */
public final class CopFile implements AutoCloseable {
  /** The COPs that came from files. Storing one again could leave two usable copies. */
  private static final Set<OneTime<?>> LOADED =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  /** Whose half a file holds. */
  public enum Role {
    /** The party with the rows. */
    SENDER,
    /** The party with the permutation. */
    RECEIVER
  }

  /**
   * What a file says of itself, spent or not. None of it is secret.
   *
   * @param id the id that the two halves share
   * @param kind empty for a sender, who does not know it
   * @param size the most rows that it can permute
   * @param ring the widest ring that it can permute in
   */
  public record Description(
      Role role, UUID id, Optional<ReceiverCop.Kind> kind, int size, Ring ring, boolean spent) {}

  private final Path path;
  private final Claim claim;
  private final Description description;
  private @Nullable SenderCop sender;
  private @Nullable ReceiverCop receiver;
  private boolean readable = true;

  private CopFile(Path path, Claim claim, Description description) {
    this.path = path;
    this.claim = claim;
    this.description = description;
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
   * Reads a file's description and not its rows. The file may be spent, in use or read-only.
   *
   * @throws BadFileException if it is no COP file that this release can read
   */
  public static Description describe(Path path) throws IOException {
    return Claim.inspect(path, CopHeader::read);
  }

  /**
   * Opens and locks a file. Do this, and load its half, before connecting to the peer.
   *
   * @throws BadFileException if it is spent, in use, or no COP file that this release can read
   * @throws java.nio.file.FileSystemException if it is missing or read-only
   */
  public static CopFile open(Path path) throws IOException {
    Claim claim = Claim.on(path);
    try {
      return new CopFile(path, claim, CopHeader.read(claim.reader()));
    } catch (IOException | RuntimeException e) {
      claim.close();
      throw e;
    }
  }

  /** Returns the description that the file had when it was opened. */
  public Description description() {
    return description;
  }

  /**
   * Loads the sender's half, the first time, and returns it. Spend it while this file is open.
   *
   * @throws BadFileException if the file holds the other half, or its rows are damaged
   */
  public synchronized SenderCop sender() throws IOException {
    if (sender == null) {
      Rows zeros = startLoading(Role.SENDER, 3, 0);
      SenderCop cop = SenderCop.of(description.id(), zeros, zeros);
      SenderHalf half = Inside.of(cop).peek();
      claim.reader().rows(half.a());
      claim.reader().rows(half.b());
      tie(Inside.of(cop));
      sender = cop;
    }
    return sender;
  }

  /** As {@link #sender}, for the receiver's half. */
  public synchronized ReceiverCop receiver() throws IOException {
    if (receiver == null) {
      Rows zeros = startLoading(Role.RECEIVER, 2, 3);
      ReceiverCop cop =
          ReceiverCop.of(
              description.id(),
              description.kind().orElseThrow(),
              Permutation.identity(zeros.size()),
              zeros);
      ReceiverHalf half = Inside.of(cop).peek();
      claim.reader().permutation(half.phi());
      claim.reader().rows(half.c());
      tie(Inside.of(cop));
      receiver = cop;
    }
    return receiver;
  }

  /** Returns zeros to import, so that the secrets go straight into the half, with no other copy. */
  private Rows startLoading(Role role, int vectors, int lists) throws IOException {
    if (description.role() != role) {
      throw new BadFileException(
          path,
          Problem.OTHER_KIND,
          "is the "
              + CopHeader.name(description.role())
              + "'s half of a COP, not the "
              + CopHeader.name(role)
              + "'s");
    }
    if (!readable) {
      throw new IllegalStateException(path + " is closed, or failed to load; open it again");
    }
    int n = description.size();
    Heap.require(
        vectors * RowBuffer.heapBytes(Inside.of(description.ring()), n)
            + (long) lists * n * Integer.BYTES);
    readable = false;
    return Rows.zeros(description.ring(), n);
  }

  private void tie(OneTime<?> half) {
    half.keptIn(claim::markSpent);
    LOADED.add(half);
  }

  /** Unlocks the file. If its COP is unspent, the file stays usable, and the loaded half is not. */
  @Override
  public synchronized void close() throws IOException {
    readable = false;
    String reason = path + " is closed; spend its COP while it is open, or open it again";
    if (sender != null) {
      Inside.of(sender).withdraw(reason);
    }
    if (receiver != null) {
      Inside.of(receiver).withdraw(reason);
    }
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
    public void write(SenderCop cop) throws IOException {
      store(
          Inside.of(cop),
          new Description(Role.SENDER, cop.id(), Optional.empty(), cop.size(), cop.ring(), false),
          half ->
              out -> {
                out.rows(half.a());
                out.rows(half.b());
              });
    }

    /** As {@link #write(SenderCop)}, for the receiver's half. */
    public void write(ReceiverCop cop) throws IOException {
      store(
          Inside.of(cop),
          new Description(
              Role.RECEIVER, cop.id(), Optional.of(cop.kind()), cop.size(), cop.ring(), false),
          half ->
              out -> {
                out.indices(half.phi());
                out.rows(half.c());
              });
    }

    private <T> void store(
        OneTime<T> half, Description description, Function<T, ContainerWriter.Body> body)
        throws IOException {
      // Holding the half's own monitor keeps another thread from spending it meanwhile.
      synchronized (half) {
        T contents = half.peek();
        if (LOADED.contains(half)) {
          throw new IllegalStateException("this COP is in a file already; move that file instead");
        }
        ContainerWriter.write(file, FileKind.COP, CopHeader.of(description), body.apply(contents));
        half.spend();
      }
    }
  }
}
