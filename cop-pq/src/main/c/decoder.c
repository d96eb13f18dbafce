// The Black-Gray-Flip decoder of the BIKE specification. It always takes all of its steps.
#include "counters.h"

enum {
  ITERATIONS = 5,
  GRAY_GAP = 3,  // tau
  MIN_THRESHOLD = (KEY_WEIGHT + 1) / 2,
  MASKED_THRESHOLD = MIN_THRESHOLD + 1,
};

// A set of bits in each of the error's two blocks.
typedef __m256i marks[2][VECTORS];

typedef struct {
  const uint32_t *support;
  const vector *h[2];
  vector *e[2];
  __m256i syndrome[VECTORS];  // (c0 + e0) h0 + e1 h1
  counters counts[2];
} decoder;

static uint64_t syndrome_weight(const decoder *d) {
  uint64_t weight = 0;
  for (size_t i = 0; i < 4 * VECTORS; i++) {
    weight += _mm_popcnt_u64(((const uint64_t *)d->syndrome)[i]);
  }
  return weight;
}

// max(floor(0.0069722 weight + 13.530), 36). With 32 bits after the point, and both constants
// rounded up, it is exact for every weight up to r.
static uint64_t threshold(uint64_t weight) {
  uint64_t excess = ((29945371 * weight + 58110907515) >> 32) - MIN_THRESHOLD;
  return MIN_THRESHOLD + (excess & ~bit_mask(&excess, 63));
}

static void count(decoder *d) {
  __m256i doubled[DOUBLED_VECTORS];
  counters_double(doubled, d->syndrome);
  for (int k = 0; k < 2; k++) counters_count(&d->counts[k], doubled, d->support + k * KEY_WEIGHT);
}

static void mark(marks out, const decoder *d, uint64_t least) {
  for (int k = 0; k < 2; k++) counters_reaching(out[k], &d->counts[k], least);
}

static void flip(decoder *d, marks flips) {
  for (int k = 0; k < 2; k++) {
    __m256i change[VECTORS];
    cyclic_multiply(BLOCK_BITS, change, flips[k], d->h[k]);
    for (size_t i = 0; i < VECTORS; i++) d->e[k][i] ^= flips[k][i], d->syndrome[i] ^= change[i];
  }
}

// Flips those of the candidates that fail a clear majority of their checks.
static void reconsider(decoder *d, marks candidates) {
  marks flips;
  count(d);
  mark(flips, d, MASKED_THRESHOLD);
  for (int k = 0; k < 2; k++) {
    for (size_t i = 0; i < VECTORS; i++) flips[k][i] &= candidates[k][i];
  }
  flip(d, flips);
}

static void iterate(decoder *d, int is_first) {
  marks black, gray;
  uint64_t least = threshold(syndrome_weight(d));
  count(d);
  mark(black, d, least);
  flip(d, black);
  if (is_first) {
    mark(gray, d, least - GRAY_GAP);
    for (int k = 0; k < 2; k++) {
      for (size_t i = 0; i < VECTORS; i++) gray[k][i] &= ~black[k][i];
    }
    reconsider(d, black);
    reconsider(d, gray);
  }
}

void bike_decode(const uint32_t *support, const vector *h0, const vector *h1, const vector *c0,
                 vector *e0, vector *e1) {
  decoder d = {.support = support, .h = {h0, h1}, .e = {e0, e1}};
  memset(e0, 0, sizeof d.syndrome);
  memset(e1, 0, sizeof d.syndrome);
  memcpy(d.syndrome, c0, sizeof d.syndrome);
  cyclic_trim(BLOCK_BITS, d.syndrome);
  uint64_t spare_bits = any_bits(d.syndrome[VECTORS - 1] ^ c0[VECTORS - 1]);
  cyclic_multiply(BLOCK_BITS, d.syndrome, d.syndrome, h0);

  for (int i = 0; i < ITERATIONS; i++) iterate(&d, i == 0);

  __m256i solved = _mm256_set1_epi64x(zero_mask(syndrome_weight(&d) | spare_bits));
  for (size_t i = 0; i < VECTORS; i++) e0[i] &= solved, e1[i] &= solved;
}
