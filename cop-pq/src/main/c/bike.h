// The parts of BIKE at level 1 that are neither hashes nor ring arithmetic. No branch and no
// address depends on any argument's contents.
#pragma once

#include "cyclic.h"

enum {
  BLOCK_BITS = 12323,  // r
  KEY_WEIGHT = 71,     // w / 2, the weight of each of h0 and h1
  ERROR_WEIGHT = 134,  // t
  MESSAGE_BYTES = 32,
  VECTORS = CYCLIC_VECTORS(BLOCK_BITS),
};

// Makes h0 and h1, and the list of their set bits, from 2 * KEY_WEIGHT random words.
void bike_sample_key(const uint32_t *random, uint32_t *support, vector *h0, vector *h1);

// Makes e0 and e1 from ERROR_WEIGHT random words.
void bike_sample_error(const uint32_t *random, vector *e0, vector *e1);

// Finds the error with c0 = e0 + e1 h1 / h0. It gives zeros if it fails, or if c0 has a bit from r
// on.
void bike_decode(const uint32_t *support, const vector *h0, const vector *h1, const vector *c0,
                 vector *e0, vector *e1);

// Replaces the message by sigma, unless the random words yield this very error.
void bike_confirm(const uint32_t *random, const vector *e0, const vector *e1, const uint8_t *sigma,
                  uint8_t *message);

// All ones if x is zero, and otherwise zero.
INLINE uint64_t zero_mask(uint64_t x) { return opaque(((x | -x) >> 63) - 1); }

// The or of all four words.
INLINE uint64_t any_bits(__m256i x) { return x[0] | x[1] | x[2] | x[3]; }
