package dev.cop4j.transport;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** Two ends with a network between them that counts, freezes, damages or breaks. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Relay implements AutoCloseable {
  final Ends ends;
  final AtomicLong bytesFromSecond = new AtomicLong();
  final AtomicBoolean flipNextBit = new AtomicBoolean();
  volatile boolean frozen;

  private final List<Socket> sockets = new CopyOnWriteArrayList<>();

  Relay(Tcp.Builder listening, Tcp.Builder connecting) throws IOException {
    try (Tcp.Listener listener = listening.bind(Ends.ANY_PORT);
        ServerSocket server = new ServerSocket(0, 1, Ends.ANY_PORT.getAddress())) {
      Ends.inBackground(
          () -> {
            sockets.add(server.accept());
            sockets.add(MockPeer.at(listener.address()).socket());
            Ends.inBackground(() -> pump(sockets.get(1), sockets.get(0), new AtomicLong()));
            return pump(sockets.get(0), sockets.get(1), bytesFromSecond);
          });
      Transport second = connecting.connect((InetSocketAddress) server.getLocalSocketAddress());
      ends = new Ends(listener.accept(), second);
    }
  }

  private boolean pump(Socket from, Socket to, AtomicLong total) throws IOException {
    byte[] bytes = new byte[1 << 16];
    for (int count; (count = from.getInputStream().read(bytes)) > 0 && !frozen; ) {
      total.addAndGet(count);
      bytes[count - 1] ^= (byte) (flipNextBit.getAndSet(false) ? 1 : 0);
      to.getOutputStream().write(bytes, 0, count);
    }
    return frozen;
  }

  void cut() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  @Override
  public void close() throws IOException {
    cut();
    ends.close();
  }
}
