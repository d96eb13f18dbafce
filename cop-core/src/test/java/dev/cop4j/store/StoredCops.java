package dev.cop4j.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cop4j.Role;
import dev.cop4j.error.BadFileException;
import dev.cop4j.error.BadFileException.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What the tests of stored COPs share. As a process, it tries to spend a file. */
final class StoredCops {
  private StoredCops() {}

  /** Returns a committed half, in format version 1, for 9 rows of p:65537 x 2. */
  static byte[] sample(String role) throws IOException {
    try (InputStream in = StoredCops.class.getResourceAsStream(role + "-v1.cop")) {
      return in.readAllBytes();
    }
  }

  static Path sample(String role, Path directory) throws IOException {
    return Files.write(directory.resolve(role), sample(role));
  }

  static Object spend(Path path) throws IOException {
    try (CopFile file = CopFile.open(path)) {
      return file.description().role() == Role.SENDER
          ? file.loadSender().export()
          : file.loadReceiver().export();
    }
  }

  /** Returns null if the call succeeds. */
  static Problem problem(ThrowingCallable call) {
    Throwable thrown = catchThrowable(call);
    if (thrown == null) {
      return null;
    }
    assertThat(thrown).isInstanceOf(BadFileException.class);
    return ((BadFileException) thrown).problem();
  }

  public static void main(String[] args) throws IOException {
    try (CopFile file = CopFile.open(Path.of(args[0]))) {
      file.loadSender().export();
      System.out.println("WON");
    } catch (BadFileException e) {
      System.out.println(e.problem());
    }
  }
}
