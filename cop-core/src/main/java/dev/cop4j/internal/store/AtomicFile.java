package dev.cop4j.internal.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;

/**
 * An output file that is private to the user, and appears whole or not at all. Its path is checked
 * at once, but nothing exists until {@link #write}, so a party that is killed during a protocol
 * leaves nothing behind.
 */
public final class AtomicFile {
  /** What to do about a file that is there already. */
  public enum Existing {
    REFUSE,
    REPLACE
  }

  /** Writes the contents. It may close the channel. */
  public interface Contents {
    void writeTo(FileChannel channel) throws IOException;
  }

  private final Path path;
  private final Path target;
  private final Path directory;
  private final Existing existing;

  private AtomicFile(Path path, Path target, Existing existing) {
    this.path = path;
    this.target = target;
    this.directory = Objects.requireNonNull(target.getParent());
    this.existing = existing;
  }

  /**
   * Checks that the file can be written. A symbolic link is followed, and stays.
   *
   * @throws FileAlreadyExistsException if it exists, and is not to be replaced
   * @throws FileSystemException with the reason, if anything else stands in the way
   */
  public static AtomicFile prepare(Path path, Existing existing) throws IOException {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw refusal(path, Files.isDirectory(path) ? "is a directory" : "is not a regular file");
    }
    AtomicFile file =
        new AtomicFile(
            path, Files.exists(path) ? path.toRealPath() : path.toAbsolutePath(), existing);
    try {
      Draft.in(file.directory).close();
    } catch (NoSuchFileException e) {
      throw refusal(path, "the directory " + file.directory + " does not exist");
    } catch (FileSystemException e) {
      String cause = Objects.requireNonNullElse(e.getReason(), "permission denied");
      throw refusal(path, "cannot write in " + file.directory + ": " + cause);
    }
    if (isTaken(path) && existing == Existing.REFUSE) {
      throw file.taken();
    }
    return file;
  }

  /** Unlike {@link Files#exists}, this reports a name that the file system cannot hold. */
  private static boolean isTaken(Path path) throws IOException {
    try {
      Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
      return true;
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  public Path path() {
    return path;
  }

  /** Checks that the disk has room for {@code sizeBytes} now. */
  public void requireSpace(long sizeBytes) throws FileSystemException {
    long free = directory.toFile().getUsableSpace();
    // Some network file systems report no size at all.
    if (free < sizeBytes && directory.toFile().getTotalSpace() > 0) {
      throw refusal(path, "needs " + sizeBytes + " bytes, but its disk has only " + free + " free");
    }
  }

  /** Writes the file, durably. After a failure the contents are not at the path. */
  public void write(Contents contents) throws IOException {
    try (Draft draft = Draft.in(directory)) {
      try (FileChannel channel = FileChannel.open(draft.path(), StandardOpenOption.WRITE)) {
        contents.writeTo(channel);
      }
      try (FileChannel channel = FileChannel.open(draft.path(), StandardOpenOption.WRITE)) {
        channel.force(true);
      }
      if (existing == Existing.REPLACE) {
        Files.move(draft.path(), target, ATOMIC_MOVE);
      } else {
        publishAsNew(draft.path());
      }
    }
    syncDirectory();
  }

  /** A rename would replace a file that has appeared since the check; a hard link cannot. */
  private void publishAsNew(Path draft) throws IOException {
    try {
      Files.createLink(target, draft);
    } catch (FileAlreadyExistsException e) {
      throw taken();
    } catch (UnsupportedOperationException | FileSystemException noHardLinks) {
      Files.createFile(target);
      try {
        Files.move(draft, target, ATOMIC_MOVE);
      } catch (IOException e) {
        Files.deleteIfExists(target);
        throw e;
      }
    }
  }

  private void syncDirectory() {
    try (FileChannel channel = FileChannel.open(directory)) {
      channel.force(true);
    } catch (IOException ignored) {
      // Not every system can sync a directory. The file is in place, so a caller that was told of
      // a failure would go on to use a COP of which there is now a second copy.
    }
  }

  private FileAlreadyExistsException taken() {
    return new FileAlreadyExistsException(path.toString(), null, "exists already");
  }

  private static FileSystemException refusal(Path path, String reason) {
    return new FileSystemException(path.toString(), null, reason);
  }
}
