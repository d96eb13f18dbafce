// Ring arithmetic on the words of rows, without branches. Layout.java describes the fields.
#pragma once

#include "common.h"

enum { XOR, POWER_OF_TWO, PRIME };

typedef struct {
  int kind;
  uint64_t modulus;
} ring;

// As many words as a register holds, at any word's address.
#ifdef __AVX512F__
enum { WIDE = 8 };
#else
enum { WIDE = 4 };
#endif
typedef uint64_t wide __attribute__((vector_size(8 * WIDE), aligned(8)));

// Defines subtraction and addition on a type of one or several words. The top bit of `borrow` says
// whether x < y.
#define DEFINE_ARITHMETIC(type, sub, add)                   \
  INLINE type sub(ring r, type x, type y) {                 \
    if (r.kind == XOR) return x ^ y;                        \
    if (r.kind == POWER_OF_TWO) return (x - y) & r.modulus; \
    type borrow = (~x & y) | (~(x ^ y) & (x - y));          \
    return x - y + (r.modulus & -(borrow >> 63));           \
  }                                                         \
  INLINE type add(ring r, type x, type y) {                 \
    if (r.kind == POWER_OF_TWO) return (x + y) & r.modulus; \
    return sub(r, x, r.kind == XOR ? y : r.modulus - y);    \
  }

DEFINE_ARITHMETIC(uint64_t, ring_sub, ring_add)
DEFINE_ARITHMETIC(wide, wide_sub, wide_add)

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
