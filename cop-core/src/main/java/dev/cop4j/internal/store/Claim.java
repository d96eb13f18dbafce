package dev.cop4j.internal.store;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.cop4j.error.BadFileException;
import dev.cop4j.error.BadFileException.Problem;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;

/**
 * The sole right to spend a COP file, which ends with the process at the latest.
 *
 * <p>POSIX drops a process's locks on a file when it closes any descriptor of that file. So this
 * class never opens a file that it holds. Other code might, so the lock taken at opening serves
 * only to warn a rival early; what decides is a second lock, under which the state is read again
 * and marked.
 */
public final class Claim implements AutoCloseable {
  /** The two locks lie beyond any file's end, as Windows bars others from reading locked bytes. */
  private static final long HOLDING = Long.MAX_VALUE - 2;

  private static final long MARKING = Long.MAX_VALUE - 1;

  private static final Map<Object, Claim> HELD = new HashMap<>();

  /** Takes what it needs from a header. */
  public interface Inspector<T> {
    T inspect(ContainerReader reader) throws IOException;
  }

  private final Path path;
  private final Object key;
  private final FileChannel channel;
  private final ContainerReader reader;

  private Claim(Path path, Object key, FileChannel channel, ContainerReader reader) {
    this.path = path;
    this.key = key;
    this.channel = channel;
    this.reader = reader;
  }

  /** Looks at a file's header, without disturbing a claim that this process has on it. */
  public static <T> T inspect(Path path, Inspector<T> inspector) throws IOException {
    synchronized (HELD) {
      Claim claim = HELD.get(key(path));
      if (claim != null) {
        return inspector.inspect(claim.reader);
      }
      try (ContainerReader reader = ContainerReader.open(path)) {
        return inspector.inspect(reader);
      }
    }
  }

  /** Claims an unspent file, or says why that is not possible. */
  static Claim on(Path path, FileKind kind) throws IOException {
    synchronized (HELD) {
      Object key = key(path);
      if (HELD.containsKey(key)) {
        throw inUse(path);
      }
      try (ContainerReader reader = ContainerReader.open(path)) {
        reader.requireKind(kind);
        if (isReadOnly(path)) {
          throw reader.isSpent()
              ? spent(path)
              : new FileSystemException(
                  path.toString(), null, "is read-only, so it could not be marked as spent");
        }
      }
      FileChannel channel = ContainerReader.channel(path, READ, WRITE);
      try {
        lock(path, channel, HOLDING);
        ContainerReader reader = new ContainerReader(path, channel);
        reader.requireKind(kind);
        if (reader.isSpent()) {
          // Its last user may have crashed between marking it and dropping the body.
          reader.dropBody();
          throw spent(path);
        }
        Claim claim = new Claim(path, key, channel, reader);
        HELD.put(key, claim);
        return claim;
      } catch (IOException | RuntimeException | Error e) {
        channel.close();
        throw e;
      }
    }
  }

  /** Returns what all names of one file have in common. */
  private static Object key(Path path) throws IOException {
    Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    return key != null ? key : path.toRealPath();
  }

  /** The mode counts even for root, who could write in spite of it. */
  private static boolean isReadOnly(Path path) throws IOException {
    PosixFileAttributeView posix = Files.getFileAttributeView(path, PosixFileAttributeView.class);
    return !Files.isWritable(path)
        || (posix != null
            && !PosixFilePermissions.toString(posix.readAttributes().permissions()).contains("w"));
  }

  private static void lock(Path path, FileChannel channel, long position) throws IOException {
    try {
      if (channel.tryLock(position, 1, false) == null) {
        throw inUse(path);
      }
    } catch (OverlappingFileLockException e) {
      throw inUse(path);
    }
  }

  ContainerReader reader() {
    return reader;
  }

  /** Marks the file as spent, durably, and ends the claim. It succeeds once for each file. */
  synchronized void markSpent() throws IOException {
    if (!channel.isOpen()) {
      throw new IllegalStateException(
          path + " is closed, so its COP cannot be spent; open it again");
    }
    try {
      lock(path, channel, MARKING);
      if (!reader.isStillUnspent()) {
        throw spent(path);
      }
      reader.markSpent();
    } finally {
      close();
    }
  }

  @Override
  public synchronized void close() throws IOException {
    synchronized (HELD) {
      HELD.remove(key, this);
      channel.close();
    }
  }

  private static BadFileException spent(Path path) {
    return new BadFileException(
        path, Problem.SPENT, "is spent; a COP can be used only once, so precompute a new one");
  }

  private static BadFileException inUse(Path path) {
    return new BadFileException(
        path, Problem.IN_USE, "is in use by another run; a COP can be used only once");
  }
}
