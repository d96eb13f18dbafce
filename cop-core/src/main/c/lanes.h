// Vectors of 32-bit lanes. The sorting networks and the oblivious router are written once on these
// few operations, which are all that differs between their AVX2 and AVX-512 builds.
#pragma once

#include "common.h"

#ifdef __AVX512F__
enum { LANES_LOG = 4 };
#else
enum { LANES_LOG = 3 };
#endif
enum { LANE_COUNT = 1 << LANES_LOG };

typedef int32_t lanes __attribute__((vector_size(4 * LANE_COUNT), aligned(4)));

INLINE lanes lanes_load(const int32_t *at) { return *(const lanes *)at; }
INLINE void lanes_store(int32_t *at, lanes x) { *(lanes *)at = x; }

INLINE lanes lane_numbers(void) {
  static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return lanes_load(numbers);
}

// With `wide`, two lanes are one signed 64-bit value.
//   lanes_flip:     lane i of the result is lane i ^ mask.
//   lanes_order:    a becomes the minimum, and b the maximum.
//   lanes_extreme:  the maximum in the lanes whose number has the bit `gap`, else the minimum.
#ifdef __AVX512F__

INLINE lanes lanes_flip(lanes x, int32_t mask) {
  return (lanes)_mm512_permutexvar_epi32((__m512i)(lane_numbers() ^ mask), (__m512i)x);
}

INLINE lanes lanes_min(int wide, lanes a, lanes b) {
  return (lanes)(wide ? _mm512_min_epi64((__m512i)a, (__m512i)b)
                      : _mm512_min_epi32((__m512i)a, (__m512i)b));
}

// The maximum is a ^ b ^ minimum, which does not compete for the one port that compares.
enum { XOR3 = 0x96 };

INLINE void lanes_order(int wide, lanes *a, lanes *b) {
  lanes least = lanes_min(wide, *a, *b);
  *b = (lanes)_mm512_ternarylogic_epi32((__m512i)*b, (__m512i)*a, (__m512i)least, XOR3);
  *a = least;
}

INLINE lanes lanes_extreme(int wide, lanes a, lanes b, int32_t gap) {
  __mmask16 upper = _mm512_test_epi32_mask((__m512i)lane_numbers(), _mm512_set1_epi32(gap));
  return (lanes)_mm512_mask_ternarylogic_epi32((__m512i)lanes_min(wide, a, b), upper, (__m512i)a,
                                               (__m512i)b, XOR3);
}

#else

// A shuffle by a constant is faster than one by a vector.
INLINE lanes lanes_flip(lanes x, int32_t mask) {
  if (__builtin_constant_p(mask)) {
    __m256i v = mask & 4 ? _mm256_permute2x128_si256((__m256i)x, (__m256i)x, 1) : (__m256i)x;
    return (lanes)(mask % 4 == 0   ? v
                   : mask % 4 == 1 ? _mm256_shuffle_epi32(v, 0xb1)
                   : mask % 4 == 2 ? _mm256_shuffle_epi32(v, 0x4e)
                                   : _mm256_shuffle_epi32(v, 0x1b));
  }
  return (lanes)_mm256_permutevar8x32_epi32((__m256i)x, (__m256i)(lane_numbers() ^ mask));
}

INLINE lanes lanes_greater(int wide, lanes a, lanes b) {
  return wide ? (lanes)_mm256_cmpgt_epi64((__m256i)a, (__m256i)b) : a > b;
}

INLINE lanes lanes_min(int wide, lanes a, lanes b) {
  return wide ? a ^ ((a ^ b) & lanes_greater(wide, a, b))
              : (lanes)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

INLINE void lanes_order(int wide, lanes *a, lanes *b) {
  lanes least = lanes_min(wide, *a, *b);
  *b = wide ? *a ^ *b ^ least : (lanes)_mm256_max_epi32((__m256i)*a, (__m256i)*b);
  *a = least;
}

INLINE lanes lanes_extreme(int wide, lanes a, lanes b, int32_t gap) {
  if (wide) {
    return a ^ ((a ^ b) & (lanes_greater(wide, a, b) ^ ((lane_numbers() & gap) != 0)));
  }
  lanes_order(wide, &a, &b);
  return (lanes)(gap == 1   ? _mm256_blend_epi32((__m256i)a, (__m256i)b, 0xaa)
                 : gap == 2 ? _mm256_blend_epi32((__m256i)a, (__m256i)b, 0xcc)
                            : _mm256_blend_epi32((__m256i)a, (__m256i)b, 0xf0));
}

INLINE void lanes_zip_halves(lanes *a, lanes *b) {
  __m256i p = (__m256i)*a, q = (__m256i)*b;
  *a = (lanes)_mm256_permute2x128_si256(p, q, 0x20);
  *b = (lanes)_mm256_permute2x128_si256(p, q, 0x31);
}

// Interlaces the values of a and b within each half.
INLINE void lanes_zip(int wide, lanes *a, lanes *b) {
  __m256i p = (__m256i)*a, q = (__m256i)*b;
  *a = (lanes)(wide ? _mm256_unpacklo_epi64(p, q) : _mm256_unpacklo_epi32(p, q));
  *b = (lanes)(wide ? _mm256_unpackhi_epi64(p, q) : _mm256_unpackhi_epi32(p, q));
}

// Runs the layers within a and within b, down to the gap 2^low. Each zip brings the partners of the
// next layer into the same lane of the two vectors, so that no comparison is made twice, and the
// last ones put the values back.
INLINE void lanes_merge_two(int wide, int low, lanes *a, lanes *b) {
  lanes_zip_halves(a, b);
  UNROLL for (int j = LANES_LOG - 1; j >= wide; j--) {
    if (j >= low) lanes_order(wide, a, b);
    lanes_zip(wide, a, b);
  }
  lanes_zip_halves(a, b);
}

#endif
