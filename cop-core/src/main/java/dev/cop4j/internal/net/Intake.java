package dev.cop4j.internal.net;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cop4j.error.PeerException;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Reads the peer's frames, and notices when none come. */
final class Intake extends SimpleChannelInboundHandler<ByteBuf> {
  /** Who hears of the frames and of the end of the connection. */
  interface Sink extends FrameReader.Sink {
    void failed(PeerException failure);

    void disconnected();
  }

  /** Silence is counted in ticks, so that a pause of this process is not held against the peer. */
  private static final int TICKS_PER_TIMEOUT = 16;

  private final Duration timeout;
  private final Sink sink;
  private final FrameReader reader;
  private volatile int silentTicks;

  Intake(Channel channel, @Nullable SocketChannel socket, Duration timeout, Sink sink) {
    this.timeout = timeout;
    this.sink = sink;
    this.reader = new FrameReader(sink);
    long period = timeout.toNanos() / TICKS_PER_TIMEOUT;
    var ticks = channel.eventLoop().scheduleWithFixedDelay(this::tick, period, period, NANOSECONDS);
    channel.closeFuture().addListener(done -> ticks.cancel(false));
  }

  void readUntil(BooleanSupplier done) throws IOException {}

  void leaveToLoop() {}

  @SuppressWarnings("NonAtomicVolatileUpdate")
  private void tick() {
    if (silentTicks++ == TICKS_PER_TIMEOUT) {
      sink.failed(
          new PeerException(
              "the peer has shown no life for "
                  + Texts.of(timeout)
                  + "; check its machine and the network, or raise the timeout"));
    }
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) throws PeerException {
    silentTicks = 0;
    reader.read(bytes);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
    reader.close();
    sink.failed(failure instanceof PeerException clear ? clear : lost(failure));
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    reader.close();
    sink.failed(lost(null));
    sink.disconnected();
  }

  private static PeerException lost(@Nullable Throwable cause) {
    return new PeerException(
        "the connection to the peer was lost"
            + (cause == null ? "" : " (" + Texts.of(cause) + ")")
            + "; see whether the peer was killed or the network failed",
        cause);
  }
}
