#include "counters.h"
#include "driver.h"

enum { SIZE = VECTORS * sizeof(vector) };

static vector *element(void) { return secret_bytes(SIZE); }

// Decodes a sound ciphertext, or one with these bits of its last byte flipped.
static void decapsulates(uint8_t damage) {
  uint32_t *support = secret_bytes(8 * KEY_WEIGHT), *coins = secret_bytes(4 * ERROR_WEIGHT);
  vector *h0 = element(), *h1 = element(), *e0 = element(), *e1 = element(), *c0 = element();
  bike_sample_key(secret_bytes(8 * KEY_WEIGHT), support, h0, h1);
  bike_sample_error(coins, e0, e1);
  cyclic_invert(BLOCK_BITS, c0, h0);
  cyclic_multiply(BLOCK_BITS, c0, c0, h1);
  cyclic_multiply(BLOCK_BITS, c0, c0, e1);
  for (size_t i = 0; i < VECTORS; i++) c0[i] ^= e0[i];
  ((uint8_t *)c0)[BLOCK_BITS / 8] ^= damage;

  // The ciphertext is secret too: it shows which of the two the receiver of an OT chose.
  vector *found0 = element(), *found1 = element();
  uint8_t *sigma = secret_bytes(MESSAGE_BYTES), *message = secret_bytes(MESSAGE_BYTES);
  bike_decode(conceal(support, 8 * KEY_WEIGHT), conceal(h0, SIZE), conceal(h1, SIZE),
              conceal(c0, SIZE), found0, found1);
  bike_confirm(coins, conceal(found0, SIZE), conceal(found1, SIZE), sigma, message);
  int rejected =
      !memcmp(reveal(message, MESSAGE_BYTES), reveal(sigma, MESSAGE_BYTES), MESSAGE_BYTES);
  REQUIRE(rejected == (damage != 0));
}

// A decoder forgives a few wrong counters, so they are compared with plain sums.
static void counts(uint32_t first, uint32_t step) {
  __m256i syndrome[VECTORS], doubled[DOUBLED_VECTORS], reached[VECTORS];
  uint32_t support[KEY_WEIGHT];
  uint8_t *sums = calloc(256 * VECTORS, 1);
  counters sliced;
  memcpy(syndrome, public_bytes(SIZE), SIZE);
  cyclic_trim(BLOCK_BITS, syndrome);
  for (size_t i = 0; i < KEY_WEIGHT; i++) {
    support[i] = first + i * step;
    for (size_t j = 0; j < BLOCK_BITS; j++) {
      sums[j] -= bit_mask((uint64_t *)syndrome, (j + support[i]) % BLOCK_BITS);
    }
  }

  counters_double(doubled, conceal(syndrome, SIZE));
  counters_count(&sliced, doubled, conceal(support, sizeof support));
  EACH(threshold, 1, 33, 36, 37, 48, 99) {
    uint64_t secret = threshold;
    counters_reaching(reached, &sliced, *(uint64_t *)conceal(&secret, sizeof secret));
    reveal(reached, SIZE);
    for (size_t j = 0; j < 256 * VECTORS; j++) {
      REQUIRE(!bit_mask((uint64_t *)reached, j) == (sums[j] < threshold));
    }
  }
}

int main(void) {
  EACH(damage, 0, 1, 0x80) decapsulates(damage);
  counts(0, 1);
  counts(2, 176);
  counts(BLOCK_BITS - KEY_WEIGHT, 1);
}
