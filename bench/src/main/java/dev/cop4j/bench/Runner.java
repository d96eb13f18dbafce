package dev.cop4j.bench;

import dev.cop4j.transport.Link;
import java.io.IOException;
import java.util.List;

/** Two parties that stand ready for one job after another. */
public interface Runner {
  /** Decides what to run, and may do so from the results so far. */
  interface Script {
    void run(Runner runner) throws IOException;
  }

  /** Returns the script that runs these jobs in turn, with no emulated link. */
  static Script each(List<Job> jobs, Harness.Listener listener) {
    return runner -> {
      for (Job job : jobs) {
        listener.accept(runner.run(job, Link.LOOPBACK));
      }
    };
  }

  /** Measures a job. Between two hosts the link is the real one, whichever is named. */
  Result run(Job job, Link link) throws IOException;
}
