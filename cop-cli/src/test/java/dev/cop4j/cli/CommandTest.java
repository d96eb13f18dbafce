package dev.cop4j.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a directory of its own to run the command in. */
abstract class CommandTest {
  static final String PEOPLE = "name,age\nAda,36\nBob,7\nCyd,58\n";
  static final String ROTATION = "2 0 1";
  static final String ROTATED = "name,age\nCyd,58\nAda,36\nBob,7\n";

  Cop cop;

  @BeforeEach
  final void makeDirectory(@TempDir Path dir) {
    cop = new Cop(dir);
  }
}
