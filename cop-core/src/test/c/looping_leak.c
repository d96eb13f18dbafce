#include "driver.h"
#include "looping.h"

static uint32_t *secret_permutation(size_t n) { return conceal(permutation(n, 0), 4 * n); }

static void splits(uint32_t *words, int log) {
  size_t switches = (size_t)1 << (log - 1);
  uint32_t *halves = public_bytes(8 * switches);
  uint8_t *sides = public_bytes(switches);
  walkers state = {0};
  looping_link(words, halves, log, 0, 0, switches);
  while (!looping_walk(halves, log, &state, 1000)) continue;
  looping_settle(halves, sides, log, 0, switches);
  looping_split(words, sides, halves, log, 0, 0, switches);
}

int main(void) {
  for (int log = 1; log <= MAX_FINISH_LOG + 1; log++) {
    size_t n = (size_t)1 << log;
    // Random words are no permutation, and must do no harm either.
    uint32_t *inputs[] = {secret_permutation(n), public_bytes(4 * n)};
    EACH(i, 0, 1) {
      splits(inputs[i], log);
      if (log <= MAX_FINISH_LOG) looping_finish(inputs[i], public_bytes(4 * n), log, 0);
    }
  }
}
