package dev.cop4j.store;

import static dev.cop4j.store.StoredCops.sample;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cop4j.error.BadFileException.Problem;
import dev.cop4j.internal.store.AtomicFile;
import dev.cop4j.internal.store.ContainerWriter;
import dev.cop4j.internal.store.FileKind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import java.util.zip.CRC32C;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadFilesTest {
  private static Problem problem(byte[] bytes) throws IOException {
    Path path = Files.write(Files.createTempFile("cop", null), bytes);
    try {
      return StoredCops.problem(() -> StoredCops.spend(path));
    } finally {
      Files.delete(path);
    }
  }

  /** Returns the receiver's sample with one number changed, and checksums that agree with it. */
  private static byte[] forged(int at, int value) throws IOException {
    byte[] bytes = sample("receiver");
    ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int bodyAt = 48 + file.getInt(16);
    file.putInt(at < 0 ? bytes.length + at : at, value);
    file.putInt(20, crc(bytes, 48, bodyAt)).putInt(32, crc(bytes, bodyAt, bytes.length));
    file.putInt(36, crc(bytes, 0, 36));
    return bytes;
  }

  private static int crc(byte[] bytes, int from, int to) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, from, to - from);
    return (int) crc.getValue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sender", "receiver"})
  void everyCutAndAFlipInEveryByteIsNamed(String role) throws IOException {
    byte[] whole = sample(role);
    for (int at = 0; at < whole.length; at++) {
      assertThat(problem(Arrays.copyOf(whole, at))).isEqualTo(Problem.TRUNCATED);
      byte[] flipped = whole.clone();
      flipped[at] ^= (byte) (1 << (at % 8));
      assertThat(problem(flipped)).as("byte %d", at).isEqualTo(Problem.DAMAGED);
    }
    assertThat(problem(Arrays.copyOf(whole, whole.length + 1))).isEqualTo(Problem.DAMAGED);
  }

  @Test
  void otherKindsAndVersionsAreNamed() throws IOException {
    assertThat(problem(forged(12, 1))).isNull();
    assertThat(problem(forged(12, 2))).isEqualTo(Problem.NEWER_VERSION);
    assertThat(problem(forged(8, 0x52414853))).isEqualTo(Problem.OTHER_KIND);
  }

  @Test
  void valuesOutsideTheRingAndIndicesOutOfRangeAreRefused() throws IOException {
    assertThat(problem(forged(-5, -1))).isEqualTo(Problem.DAMAGED);
    assertThat(problem(forged(-9 * 5 - 4, 9))).isEqualTo(Problem.DAMAGED);
  }

  @Property(seed = "1", tries = 200)
  void randomBytesAreForeign(@ForAll @Size(min = 8, max = 200) byte[] bytes) throws IOException {
    assertThat(problem(bytes)).isEqualTo(Problem.FOREIGN);
  }

  @Property(seed = "2", tries = 300)
  void oversizedLengthsAreRefused(
      @ForAll @IntRange(max = 3) int field,
      @ForAll @IntRange(min = 1000) int size,
      @ForAll boolean high)
      throws IOException {
    int at = new int[] {16, 24, 28, 48}[field];
    assertThat(problem(forged(at, high ? -size : size))).isIn(Problem.DAMAGED, Problem.TRUNCATED);
  }

  @ParameterizedTest
  @CsvSource({"268435456,xor4096", "268435456,xor64", "2147483647,xor1", "-1,xor8", "0,p:4"})
  void aHeaderThatPromisesTooMuchAllocatesNothing(String rows, String ring, @TempDir Path directory)
      throws IOException {
    Path path = directory.resolve("x");
    ContainerWriter.write(
        AtomicFile.prepare(path, AtomicFile.Existing.REFUSE),
        FileKind.COP,
        Map.of("role", "sender", "id", new UUID(1, 2).toString(), "rows", rows, "ring", ring),
        out -> {});
    assertThat(problem(Files.readAllBytes(path))).isEqualTo(Problem.DAMAGED);
  }
}
