// Ring arithmetic on the words of rows, without branches. Layout.java describes the fields.
#pragma once

#include "common.h"

enum { XOR, POWER_OF_TWO, PRIME };

typedef struct {
  int kind;
  uint64_t modulus;
} ring;

// All ones if x < y, and otherwise zero.
INLINE uint64_t borrow(uint64_t x, uint64_t y) {
  return -(((~x & y) | (~(x ^ y) & (x - y))) >> 63);
}

INLINE uint64_t ring_sub(ring r, uint64_t x, uint64_t y) {
  if (r.kind == XOR) return x ^ y;
  if (r.kind == POWER_OF_TWO) return (x - y) & r.modulus;
  return x - y + (r.modulus & borrow(x, y));
}

INLINE uint64_t ring_add(ring r, uint64_t x, uint64_t y) {
  if (r.kind == POWER_OF_TWO) return (x + y) & r.modulus;
  return ring_sub(r, x, r.kind == XOR ? y : r.modulus - y);
}

// Calls body(r, ...) with the kind as a constant, so that an INLINE body is compiled once per kind.
#define FOR_RING(body, r, ...)                                                       \
  ((r).kind == XOR            ? body((ring){XOR, 0}, __VA_ARGS__)                    \
   : (r).kind == POWER_OF_TWO ? body((ring){POWER_OF_TWO, (r).modulus}, __VA_ARGS__) \
                              : body((ring){PRIME, (r).modulus}, __VA_ARGS__))

// Calls body(r, words, ...) with the common row widths as constants too.
#define FOR_RING_AND_WIDTH(body, r, words, ...)       \
  ((words) == 1   ? FOR_RING(body, r, 1, __VA_ARGS__) \
   : (words) == 2 ? FOR_RING(body, r, 2, __VA_ARGS__) \
                  : FOR_RING(body, r, words, __VA_ARGS__))
