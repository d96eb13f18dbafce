#include "driver.h"
#include "wprf.h"

int main(void) {
  EACH(runs, 0, 1, 3) {
    block key = block_load(public_bytes(16)), offset = block_load(secret_words(2));
    wprf_pad_bits(key, secret_words(2 * runs * PAD_RUN), offset, secret_words(2 * runs),
                  runs * PAD_RUN);
  }
  EACH(count, 0, 1, 15, 16, 17, INPUTS) {
    wprf_draw(secret_words(count * DRAW_WORDS), secret_words(count * SLICE_WORDS), count);
  }
  uint8_t *matrix = public_bytes(INPUTS / GROUP * MIDDLE);
  for (size_t i = 0; i < INPUTS / GROUP * MIDDLE; i++) matrix[i] %= 81;
  wprf_multiply(matrix, secret_words(INPUTS * SLICE_WORDS), secret_words(MIDDLE * SLICE_WORDS));
}
