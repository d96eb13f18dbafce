package dev.cop4j.bench;

import dev.cop4j.transport.Link;
import java.io.IOException;

/** Two parties that stand ready for one job after another. */
public interface Runner {
  /** Decides what to run, and may do so from the results so far. */
  interface Script {
    void run(Runner runner) throws IOException;
  }

  /** Measures a job. Between two hosts the link is the real one, whichever is named. */
  Result run(Job job, Link link) throws IOException;
}
