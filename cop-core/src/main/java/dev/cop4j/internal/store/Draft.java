package dev.cop4j.internal.store;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A private temporary file, which is deleted when it is closed or the JVM is told to stop. */
final class Draft implements AutoCloseable {
  private final Thread onShutdown = new Thread(this::delete, "cop4j-draft");
  private @Nullable Path path;
  private boolean deleted;

  private Draft() {}

  static Draft in(Path directory) throws IOException {
    Draft draft = new Draft();
    try {
      Runtime.getRuntime().addShutdownHook(draft.onShutdown);
    } catch (IllegalStateException ignored) {
      // The caller is itself saving its state during shutdown.
    }
    try {
      draft.create(directory);
      return draft;
    } catch (IOException | RuntimeException e) {
      draft.close();
      throw e;
    }
  }

  private synchronized void create(Path directory) throws IOException {
    if (deleted) {
      throw new InterruptedIOException("the JVM is shutting down");
    }
    // On POSIX systems this creates the file with mode 0600.
    path = Files.createTempFile(directory, ".cop4j-", ".tmp");
  }

  synchronized Path path() {
    return Objects.requireNonNull(path);
  }

  private synchronized void delete() {
    deleted = true;
    if (path != null) {
      path.toFile().delete();
    }
  }

  @Override
  public void close() {
    delete();
    try {
      Runtime.getRuntime().removeShutdownHook(onShutdown);
    } catch (IllegalStateException ignored) {
      // Shutdown has begun, and the hook finds nothing left to do.
    }
  }
}
