package dev.cop4j.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cop4j.bench.PartyMain.Fault;
import dev.cop4j.bench.PartyMain.Note;
import dev.cop4j.error.PeerException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A running {@link PartyMain}, as its parent sees it. */
final class PartyProcess implements AutoCloseable {
  private static final int MOST_REMARKS = 3;
  private static final int GRACE_SECONDS = 2;

  private final String role;
  private final Process process;
  private final PrintWriter input;
  private final List<String> remarks = new CopyOnWriteArrayList<>();
  private volatile @Nullable Result result;
  private volatile @Nullable Note failure;

  PartyProcess(String role, List<String> command) throws IOException {
    this.role = role;
    this.process = new ProcessBuilder(command).redirectErrorStream(true).start();
    this.input = new PrintWriter(process.getOutputStream(), true, UTF_8);
  }

  void begin(PartyMain.Setup setup) throws IOException {
    result = null;
    input.println(Json.write(setup));
  }

  /**
   * Reads the party's output on a new thread, and puts it in {@code ended} when it has the result
   * or has exited.
   */
  void watch(PartyProcess peer, BlockingQueue<PartyProcess> ended) {
    Thread watcher =
        new Thread(
            () -> {
              try {
                BufferedReader output = process.inputReader(UTF_8);
                for (String line; result == null && (line = output.readLine()) != null; ) {
                  take(line, peer);
                }
                if (result == null) {
                  process.waitFor();
                }
              } catch (IOException | InterruptedException e) {
                remarks.add(e.toString());
              } finally {
                ended.add(this);
              }
            },
            "cop4j-" + role);
    watcher.setDaemon(true);
    watcher.start();
  }

  private void take(String line, PartyProcess peer) throws IOException {
    if (!line.startsWith(PartyMain.MARK)) {
      if (remarks.size() < MOST_REMARKS && !line.matches("#?\\s*")) {
        remarks.add(line);
      }
      return;
    }
    Note note = Json.read(Note.class, line.substring(PartyMain.MARK.length()));
    if (note.forPeer() != null) {
      peer.input.println(note.forPeer());
    } else if (note.result() != null) {
      result = note.result();
    } else {
      failure = note;
    }
  }

  boolean succeeded() {
    return result != null;
  }

  /** Whether its failure is likely to be only the echo of the other's. */
  boolean blamesPeer() {
    Note note = failure;
    return note != null && note.fault() == Fault.PEER;
  }

  Result result() throws IOException {
    Result known = result;
    if (known == null) {
      throw failure();
    }
    return known;
  }

  /** Returns or, for bad input, throws the exception that the party's failure stands for. */
  IOException failure() {
    Note note = failure;
    if (note == null) {
      String status = process.isAlive() ? "" : " with status " + process.exitValue();
      String said = remarks.isEmpty() ? "" : ": " + String.join("; ", remarks);
      return new IOException("the " + role + "'s process ended" + status + said);
    }
    String message = "the " + role + ": " + note.message();
    Exception trace = new Exception(note.trace());
    if (note.fault() == Fault.INPUT) {
      throw new IllegalArgumentException(note.message(), trace);
    }
    return note.fault() == Fault.PEER
        ? new PeerException(message, trace)
        : new IOException(message.replace("-Xmx", "--heap "), trace);
  }

  /** Ends the process: in good order if it can, so that it removes its temporary files. */
  @Override
  public void close() {
    input.close();
    process
        .onExit()
        .completeOnTimeout(process, GRACE_SECONDS, TimeUnit.SECONDS)
        .join()
        .destroyForcibly()
        .onExit()
        .join();
  }
}
