package dev.cop4j.internal.ot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cop4j.internal.crypto.Oracle;
import dev.cop4j.internal.kernel.AesKernels;
import dev.cop4j.internal.kernel.Backend;
import dev.cop4j.internal.kernel.Block;
import dev.cop4j.internal.kernel.Layout;
import dev.cop4j.internal.kernel.RowKernels;
import dev.cop4j.internal.rows.RowBuffer;
import dev.cop4j.testing.Samples;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PadsTest {
  private static final Backend BACKEND = Backend.fastest();
  private static final AesKernels AES = AesKernels.of(BACKEND);
  private static final RowKernels ROWS = RowKernels.of(BACKEND);
  private static final Block DELTA = new Block(77, -3);
  private static final int COUNT = 40;

  /**
   * No protocol test has the 2^20 blocks at which the key changes, or the 2^32 OTs of a huge job.
   */
  @ParameterizedTest
  @CsvSource({
    "xor128, 20, false",
    "z32 x 2, 20, false",
    "xor129, 19, true",
    "z8 x 5, 18, true",
    "p:65537, 19, true",
    "p:65537 x 2, 18, true"
  })
  void eachOtHasItsTweakAndTheKeyChangesInMidCall(String name, int otsPerKeyLog, boolean tweaked) {
    Layout ring = Layout.parse(name);
    int width = ring.randomBlocks();
    long[] keys = Samples.words(2 * (1 + COUNT), 1);
    Pads pads = new Pads(AES, ROWS, Oracle.UNBOUND, ring);
    for (long change : new long[] {1L << otsPerKeyLog, 1L << 32}) {
      long firstOt = change - 13;
      long[] blocks = new long[2 * width * COUNT];
      for (int i = 0; i < COUNT; i++) {
        Block key = Oracle.UNBOUND.block("aes", Oracle.field((firstOt + i) >>> otsPerKeyLog));
        if (tweaked) {
          AES.tcr(key, keys, 2 * (1 + i), DELTA, firstOt + i, width, blocks, 2 * width * i, 1);
        } else {
          AES.cr(key, keys, 2 * (1 + i), DELTA, blocks, 2 * i, 1);
        }
      }
      RowBuffer expected = new RowBuffer(ring, COUNT);
      ROWS.reduce(ring, blocks, expected.words(), 0, COUNT);

      RowBuffer out = new RowBuffer(ring, COUNT);
      pads.hash(keys, 1, firstOt, DELTA, out, COUNT);
      assertThat(out.words()).isEqualTo(expected.words());
    }
  }
}
