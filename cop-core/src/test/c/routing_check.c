#include "control.h"
#include "driver.h"
#include "looping.h"
#include "oblivious.h"

static size_t control_words(int levels) { return (((2 * levels - 1) << (levels - 1)) + 63) / 64; }

static void routes_as_looping_does(int log, int depth) {
  size_t n = (size_t)1 << log;
  int32_t *words = permutation(n, depth);
  uint32_t *expected = memcpy(public_bytes(4 * n), words, 4 * n);
  looping_finish(expected, public_bytes(4 * n), log, depth);
  oblivious_route(conceal(words, 4 * n), log, depth, secret_bytes(4 * ROUTE_SCRATCH_INTS(log)));
  if (n >= 128) control_pack((uint32_t *)words, log, secret_words(control_words(log)), 0, n);
  REQUIRE(!memcmp(reveal(words, 4 * n), expected, 4 * n));
}

static void applies(int levels) {
  size_t n = (size_t)1 << levels, words = (n + 63) / 64;
  uint64_t *bits = secret_words(control_words(levels)), *vector = secret_words(words);
  int last = 2 * levels - 2, narrow = levels <= 6 ? last : 5;
  control_swap_within(vector, levels, bits, 0, narrow, 0, words);
  control_swap_within(vector, levels, bits, last, last - narrow, 0, words);
  for (int k = 6; k < levels; k++)
    control_swap_words(vector, k - 6, bits + k * n / 128, 0, words / 2);
  // With one position of padding, the first switch of every layer is left out.
  EACH(width, 1, 2, 3, 13) {
    uint64_t *rows = secret_words((n - 1) * width);
    for (int k = 0; k < levels; k++) {
      control_swap_rows(rows, width, 1, k, bits, (last - k) * n / 2, 1, n / 2 - 1);
    }
  }
}

int main(void) {
  for (int log = 1; log <= MAX_ROUTE_LOG; log++) {
    EACH(depth, 0, 28 - log) routes_as_looping_does(log, depth);
    applies(log);
  }
  EACH(n, 0, 1, 7, 17, 1001) {
    oblivious_lower(secret_bytes(4 * n), secret_bytes(4 * n), n);
    EACH(index_bits, 1, 10, 28) oblivious_rank(secret_words(n), n, index_bits, secret_words(2));
  }
}
