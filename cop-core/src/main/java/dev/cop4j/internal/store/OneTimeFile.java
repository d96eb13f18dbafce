package dev.cop4j.internal.store;

import dev.cop4j.internal.OneTime;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A claimed file and the one-time half that is loaded from it, such that at most one usable copy of
 * the half exists: in the file, or in memory.
 *
 * @param <H> what the file's header says
 */
public final class OneTimeFile<H> implements AutoCloseable {
  private final Path path;
  private final Claim claim;
  private final H header;
  private @Nullable OneTime<?> loaded;
  private boolean readable = true;

  private OneTimeFile(Path path, Claim claim, H header) {
    this.path = path;
    this.claim = claim;
    this.header = header;
  }

  /** Claims an unspent file and reads its header. */
  public static <H> OneTimeFile<H> open(Path path, FileKind kind, Claim.Inspector<H> header)
      throws IOException {
    Claim claim = Claim.on(path, kind);
    try {
      return new OneTimeFile<>(path, claim, header.inspect(claim.reader()));
    } catch (IOException | RuntimeException e) {
      claim.close();
      throw e;
    }
  }

  /** Moves a half into a file, which spends the object. If this throws, the object is as it was. */
  public static <T> void store(
      AtomicFile file,
      FileKind kind,
      Map<String, String> header,
      OneTime<T> half,
      Function<T, ContainerWriter.Body> body)
      throws IOException {
    // Holding the half's own monitor keeps another thread from spending it meanwhile.
    synchronized (half) {
      T contents = half.peek();
      if (half.isStored()) {
        throw new IllegalStateException("this half is in a file already; move that file instead");
      }
      ContainerWriter.write(file, kind, header, body.apply(contents));
      half.spend();
    }
  }

  public Path path() {
    return path;
  }

  public H header() {
    return header;
  }

  /** Returns the reader of the body, once. */
  public synchronized ContainerReader body() {
    if (!readable) {
      throw new IllegalStateException(path + " is closed, or failed to load; open it again");
    }
    readable = false;
    return claim.reader();
  }

  /** Makes spending the half that was read from the body mark this file first. */
  public synchronized void tie(OneTime<?> half) {
    half.keptIn(claim::markSpent);
    loaded = half;
  }

  /** Unlocks the file. If it is unspent, it stays usable, and the loaded half does not. */
  @Override
  public synchronized void close() throws IOException {
    readable = false;
    if (loaded != null) {
      loaded.withdraw(path + " is closed; spend its half while it is open, or open it again");
    }
    claim.close();
  }
}
