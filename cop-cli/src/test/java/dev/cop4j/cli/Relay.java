package dev.cop4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Forwards one connection on loopback, and holds it at a set point until it is released. */
final class Relay implements AutoCloseable {
  /** Decides on all that one side has sent so far, a character for each byte. */
  interface Point {
    boolean isReached(boolean byListener, StringBuilder sent);
  }

  static final Point NEVER = (byListener, sent) -> false;

  private final ServerSocket server =
      new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final CountDownLatch reached = new CountDownLatch(1);
  private final CountDownLatch released = new CountDownLatch(1);
  private final StringBuilder fromListener = new StringBuilder();

  Relay(int listenerPort, Point point) throws IOException {
    var unused =
        Cop.onThread(
            () -> {
              Socket caller = server.accept();
              sockets.add(caller);
              Socket listener = new Socket(server.getInetAddress(), listenerPort);
              sockets.add(listener);
              var back = Cop.onThread(() -> pump(listener, caller, true, point));
              return pump(caller, listener, false, point) + back.get();
            });
  }

  private int pump(Socket from, Socket to, boolean byListener, Point point) throws Exception {
    StringBuilder sent = byListener ? fromListener : new StringBuilder();
    byte[] buffer = new byte[1 << 13];
    to.setTcpNoDelay(true);
    try {
      for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
        synchronized (this) {
          sent.append(new String(buffer, 0, count, StandardCharsets.ISO_8859_1));
        }
        if (point.isReached(byListener, sent)) {
          reached.countDown();
          released.await();
        }
        to.getOutputStream().write(buffer, 0, count);
      }
    } finally {
      to.shutdownOutput();
    }
    return sent.length();
  }

  int port() {
    return server.getLocalPort();
  }

  synchronized String fromListener() {
    return fromListener.toString();
  }

  void awaitPoint() throws InterruptedException {
    assertThat(reached.await(Cop.DEADLINE_SECONDS, TimeUnit.SECONDS))
        .as("the point was reached")
        .isTrue();
  }

  void release() {
    released.countDown();
  }

  @Override
  public void close() throws IOException {
    release();
    server.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
