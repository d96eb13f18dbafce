package dev.cop4j.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.cop4j.error.PeerException;
import dev.cop4j.internal.wire.Channel;
import java.io.IOException;
import java.util.Objects;

/** Records as lines of ASCII: the harness's messages, and its output. */
public final class Json {
  private static final JSON CODEC =
      JSON.builder(JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build())
          .enable(JSON.Feature.WRITE_RECORD_FIELDS_IN_DECLARATION_ORDER)
          .build();

  private Json() {}

  public static String write(Record value) throws IOException {
    return CODEC.asString(value);
  }

  public static <T extends Record> T read(Class<T> type, String text) throws IOException {
    return Objects.requireNonNull(CODEC.beanFrom(type, text));
  }

  static void send(Channel channel, Record value) throws IOException {
    channel.send(write(value).getBytes(UTF_8));
  }

  static <T extends Record> T receive(Channel channel, Class<T> type) throws IOException {
    String text = new String(channel.receiveAtMost(Channel.PIECE_BYTES), UTF_8);
    try {
      return read(type, text);
    } catch (IOException | RuntimeException e) {
      throw new PeerException("the peer sent a malformed benchmark message", e);
    }
  }
}
