package dev.cop4j.internal.crypto;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cop4j.internal.Bits;
import dev.cop4j.internal.kernel.Backend;
import dev.cop4j.internal.kernel.Layout;
import dev.cop4j.internal.rows.RowBuffer;
import dev.cop4j.testing.Samples;
import dev.cop4j.testing.Uniformity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RandomnessTest {
  private static long[] longs(int[] values) {
    return IntStream.of(values).asLongStream().toArray();
  }

  @Test
  void theSamplerIsUniform() {
    Prg random = Samples.prg(1);
    int[] order = new int[4];
    assertThat(
            Uniformity.chiSquare(
                24_000,
                () -> {
                  random.shuffle(order);
                  return longs(order);
                }))
        .isLessThan(Uniformity.LIMIT);
  }

  @Test
  void thatTestFindsTheShuffleThatSwapsWithAnyPlace() {
    Prg random = Samples.prg(1);
    assertThat(
            Uniformity.chiSquare(
                24_000,
                () -> {
                  List<Integer> order = new ArrayList<>(List.of(0, 1, 2, 3));
                  IntStream.range(0, 4).forEach(i -> Collections.swap(order, i, random.nextInt(4)));
                  return order.stream().mapToLong(i -> i).toArray();
                }))
        .isGreaterThan(Uniformity.LIMIT);
  }

  @Test
  void noPartOfAStreamIsHandedOutTwice() {
    Prg random = Samples.prg(1);
    LongStream.Builder all = LongStream.builder();
    for (int round = 0; round < 3; round++) {
      long[] blocks = new long[2 * 20_000];
      random.blocks(blocks, 0, 20_000);
      RowBuffer rows = new RowBuffer(Layout.xor(64), 40_000);
      random.fill(rows);
      Stream.of(blocks, rows.words(), Bits.fromBytes(random.nextBytes(8000)))
          .flatMapToLong(LongStream::of)
          .forEach(all);
    }
    assertThat(all.build().distinct().count()).isEqualTo(3 * 81_000);
  }

  @Test
  void secretStreamsDiffer() {
    assertThat(Prg.secret(Backend.JAVA).nextBlock())
        .isNotEqualTo(Prg.secret(Backend.JAVA).nextBlock());
  }

  @Test
  void theOracleKeepsFieldsApart() {
    Oracle oracle = Oracle.UNBOUND;
    assertThat(
            List.of(
                oracle.block("a", new byte[] {1}, new byte[] {2, 3}),
                oracle.block("a", new byte[] {1, 2}, new byte[] {3}),
                oracle.block("b", new byte[] {1, 2}, new byte[] {3}),
                oracle.derive("c").block("b", new byte[] {1, 2}, new byte[] {3})))
        .doesNotHaveDuplicates();
  }

  @Test
  void aHashKeyServesAtMostAMillionBlocks() {
    HashKeys keys = new HashKeys(Oracle.UNBOUND, 3);
    int items = 1 << 18;
    assertThat(keys.keyOf(items - 1)).isEqualTo(keys.keyOf(0)).isNotEqualTo(keys.keyOf(items));
    assertThat(keys.sharing(items - 5, 100)).isEqualTo(5);
    assertThat(keys.sharing(items, 100)).isEqualTo(100);
  }
}
