package dev.cop4j;

/** Hears how far an operation has come. It runs on the operation's thread, so keep it quick. */
@FunctionalInterface
public interface ProgressListener {
  /**
   * Reports that {@code done} of {@code total} units of a phase, named for people, are finished.
   */
  void progress(String phase, long done, long total);
}
