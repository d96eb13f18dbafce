package dev.cop4j.internal.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.stream.Stream;

/** What a container holds. Each kind counts its format versions for itself. */
public enum FileKind {
  COP("COP ", 1, "a stored COP"),
  SET("SETS", 1, "a precomputed set operation"),
  SHARE("SHAR", 1, "a share");

  final int tag;

  /** The version that is written, and the newest that is read. */
  final int version;

  final String description;

  FileKind(String tag, int version, String description) {
    this.tag = ByteBuffer.wrap(tag.getBytes(US_ASCII)).order(ByteOrder.LITTLE_ENDIAN).getInt();
    this.version = version;
    this.description = description;
  }

  static Optional<FileKind> withTag(int tag) {
    return Stream.of(values()).filter(kind -> kind.tag == tag).findFirst();
  }
}
