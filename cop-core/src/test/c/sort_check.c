#include "driver.h"
#include "sort.h"

enum { BLOCK = 1 << SORT_BLOCK_LOG };

static void sorts_a_block(sequence x) {
  sort_block(x, 0, 0);
  reveal(x.units, 4 * x.size);
  size_t step = (size_t)1 << x.low;
  for (size_t i = 0; i + step < x.size; i += 1 + x.wide) {
    REQUIRE(x.wide ? *(int64_t *)(x.units + i) <= *(int64_t *)(x.units + i + step)
                   : x.units[i] <= x.units[i + step]);
  }
}

static sequence secret_sequence(size_t n, int wide, int ways_log) {
  return (sequence){secret_bytes(4 * n << wide), n << wide, wide, ways_log + wide};
}

int main(void) {
  EACH(wide, 0, 1) EACH(ways_log, 0, 1, 2, 3, 4, 7) {
    EACH(n, 1, 2, 7, 8, 9, 31, 33, 100, 255, 257, 1000, 2049, BLOCK >> wide) {
      sorts_a_block(secret_sequence(n, wide, ways_log));
    }
  }
  EACH(wide, 0, 1) EACH(ways_log, 0, 5) EACH(layers, 1, 2, 3) EACH(missing, 0, 1, 3001) {
    sequence x = secret_sequence((BLOCK << layers >> wide) - missing, wide, ways_log);
    EACH(mirrored, 0, 1) sort_pass(x, 0, SORT_BLOCK_LOG + layers, layers, mirrored, 0, BLOCK);
    sort_block(x, (BLOCK << layers) - BLOCK, 1);
  }
}
