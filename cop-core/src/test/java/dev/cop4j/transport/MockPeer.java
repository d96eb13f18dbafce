package dev.cop4j.transport;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;

/** A bare socket that plays the peer. It spells out the format of docs/network.md by itself. */
record MockPeer(Socket socket) implements AutoCloseable {
  static MockPeer at(InetSocketAddress address) throws IOException {
    return new MockPeer(new Socket(address.getAddress(), address.getPort()));
  }

  static byte[] preamble() {
    return ByteBuffer.allocate(10)
        .put(new byte[] {'c', 'o', 'p', '4', 'j', 1})
        .putInt(60_000)
        .array();
  }

  static byte[] frame(int type, int number, int bodyBytes) {
    return ByteBuffer.allocate(4 + bodyBytes).putInt(type << 24 | number).array();
  }

  MockPeer send(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
    return this;
  }

  /** Ends the stream without a reset, as a process does that is killed with nothing unread. */
  void stop() throws IOException {
    socket.shutdownOutput();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
