// For each bit of a block of the error, the number of its parity checks that fail.
#pragma once

#include "bike.h"

enum {
  COUNTER_BITS = 7,
  // Two copies of the syndrome, and zeros as far as the largest shift reads.
  DOUBLED_VECTORS = 120,
};

// Bit-sliced: bits[i][b] holds bit b of the counters 256 i to 256 i + 255. Those from r on are
// junk.
typedef struct {
  __m256i bits[VECTORS][COUNTER_BITS];
} counters;

// Writes the syndrome twice in a row, so that each rotation is a shift.
void counters_double(__m256i *doubled, const __m256i *syndrome);

// Counter j becomes the sum of the syndrome's bits j + p mod r, over KEY_WEIGHT secret positions p.
void counters_count(counters *out, const __m256i *doubled, const uint32_t *support);

// Marks the counters that reach a secret threshold below 2^COUNTER_BITS.
void counters_reaching(__m256i *out, const counters *counts, uint64_t threshold);
