package dev.cop4j.internal.net;

import dev.cop4j.error.PeerException;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.ExecutionException;

/** Connects to a listener, and tries again while there is none yet. */
public final class Dialer {
  private static final long FIRST_PAUSE_MILLIS = 5;
  private static final long LONGEST_PAUSE_MILLIS = 250;

  /** An attempt gets this long even when the wait is nearly over. */
  private static final long SHORTEST_ATTEMPT_MILLIS = 1000;

  private Dialer() {}

  public static Connection connect(InetSocketAddress address, Settings settings)
      throws IOException {
    InetSocketAddress target = Loop.resolve(address);
    if (target.getPort() == 0) {
      throw new IllegalArgumentException("cannot connect to port 0; give the peer's port");
    }
    long deadline = System.nanoTime() + settings.waitForPeer().toNanos();
    Loop loop = new Loop(settings);
    try {
      for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
        try {
          return attempt(target, settings, loop, millisUntil(deadline));
        } catch (NobodyThere e) {
          if (millisUntil(deadline) <= 0) {
            throw new PeerException(
                "no peer answered at "
                    + Texts.of(target)
                    + " within "
                    + Texts.of(settings.waitForPeer())
                    + " ("
                    + e.getMessage()
                    + "); start the peer, check the address, or wait longer");
          }
        }
        Thread.sleep(Math.max(0, Math.min(pause, millisUntil(deadline))));
      }
    } catch (InterruptedException e) {
      throw Loop.interrupted();
    } finally {
      loop.release();
    }
  }

  private static long millisUntil(long deadline) {
    return (deadline - System.nanoTime()) / 1_000_000;
  }

  private static Connection attempt(
      InetSocketAddress target, Settings settings, Loop loop, long millisLeft)
      throws NobodyThere, PeerException, InterruptedException {
    Channel channel = loop.newChannel();
    long limit = Math.min(Math.max(millisLeft, SHORTEST_ATTEMPT_MILLIS), Integer.MAX_VALUE);
    channel.config().setConnectTimeoutMillis((int) limit);
    Handshake handshake = new Handshake(channel, loop, settings, false);
    loop.events().register(channel).syncUninterruptibly();
    try {
      ChannelFuture connected = channel.connect(target).await();
      if (!connected.isSuccess()) {
        Loop.hangUp(channel);
        throw new NobodyThere(Texts.of(connected.cause()));
      }
      // TCP lets a socket that is given the target as its own port connect to itself.
      if (target.equals(channel.localAddress())) {
        discard(channel, handshake);
        throw new NobodyThere("Connection refused");
      }
      return handshake.result().get();
    } catch (InterruptedException e) {
      discard(channel, handshake);
      throw e;
    } catch (ExecutionException e) {
      Throwable failure = Objects.requireNonNull(e.getCause());
      // A tunnel or a proxy accepts, and hangs up when nobody is behind it yet.
      if (handshake.wasDropped()) {
        throw new NobodyThere("the connection was closed at once");
      }
      throw new PeerException(
          "cannot connect to " + Texts.of(target) + ": " + failure.getMessage(),
          failure.getCause());
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private static void discard(Channel channel, Handshake handshake) {
    handshake.result().thenAccept(connection -> connection.abort("it was interrupted"));
    Loop.hangUp(channel);
  }

  private static final class NobodyThere extends Exception {
    private static final long serialVersionUID = 1L;

    NobodyThere(String message) {
      super(message);
    }
  }
}
