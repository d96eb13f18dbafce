#include "karatsuba.h"

typedef void multiplier(vector *out, const vector *a, const vector *b, size_t n, vector *scratch);

typedef struct {
  __m128i low, middle, high;  // The product is low + x^64 middle + x^128 high.
} triple;

// `sums` holds the sum of the two words of a, and then that of b.
INLINE triple multiply_128(__m128i a, __m128i b, __m128i sums) {
  __m128i low = _mm_clmulepi64_si128(a, b, 0x00), high = _mm_clmulepi64_si128(a, b, 0x11);
  return (triple){low, _mm_clmulepi64_si128(sums, sums, 0x01) ^ low ^ high, high};
}

INLINE __m128i word_sums(__m128i a, __m128i b) {
  return _mm_unpacklo_epi64(a, b) ^ _mm_unpackhi_epi64(a, b);
}

// Two levels of Karatsuba in registers: nine carry-less multiplications.
INLINE void multiply_1(vector *out, const vector *a, const vector *b, size_t n, vector *scratch) {
  (void)n, (void)scratch;
  __m128i a0 = _mm256_castsi256_si128(*a), a1 = _mm256_extracti128_si256(*a, 1);
  __m128i b0 = _mm256_castsi256_si128(*b), b1 = _mm256_extracti128_si256(*b, 1);
  __m128i sums0 = word_sums(a0, b0), sums1 = word_sums(a1, b1);
  triple p = multiply_128(a0, b0, sums0), q = multiply_128(a1, b1, sums1);
  triple s = multiply_128(a0 ^ a1, b0 ^ b1, sums0 ^ sums1);
  __m128i shared = p.high ^ q.low, middle = s.middle ^ p.middle ^ q.middle;
  out[0] = _mm256_setr_m128i(p.low ^ _mm_slli_si128(p.middle, 8),
                             shared ^ s.low ^ p.low ^ _mm_alignr_epi8(middle, p.middle, 8));
  out[1] = _mm256_setr_m128i(shared ^ s.high ^ q.high ^ _mm_alignr_epi8(q.middle, middle, 8),
                             q.high ^ _mm_srli_si128(q.middle, 8));
}

// One level. The upper halves are a vector shorter if n is odd, so nothing is padded to a power of
// two. It takes 4 * ceil(n / 2) vectors of scratch, and leaves the rest to `half`.
INLINE void split(vector *out, const vector *a, const vector *b, size_t n, vector *scratch,
                  multiplier *half) {
  size_t high = n / 2, low = n - high;
  vector *a_sum = scratch, *b_sum = a_sum + low, *middle = b_sum + low, *rest = middle + 2 * low;
  for (size_t i = 0; i < high; i++) a_sum[i] = a[i] ^ a[low + i], b_sum[i] = b[i] ^ b[low + i];
  if (low > high) a_sum[high] = a[high], b_sum[high] = b[high];
  half(out, a, b, low, rest);
  half(out + 2 * low, a + low, b + low, high, rest);
  half(middle, a_sum, b_sum, low, rest);
  for (size_t i = 0; i < low; i++) {
    vector shared = out[low + i] ^ out[2 * low + i];
    vector top = 3 * low + i < 2 * n ? out[3 * low + i] : _mm256_setzero_si256();
    out[low + i] = shared ^ middle[i] ^ out[i];
    out[2 * low + i] = shared ^ middle[low + i] ^ top;
  }
}

INLINE void multiply_up_to_2(vector *out, const vector *a, const vector *b, size_t n,
                             vector *scratch) {
  if (n == 1) {
    multiply_1(out, a, b, 1, scratch);
  } else {
    split(out, a, b, 2, scratch, multiply_1);
  }
}

// The small sizes get straight code, whose scratch the compiler can keep in registers.
static void multiply(vector *restrict out, const vector *a, const vector *b, size_t n,
                     vector *restrict scratch) {
  __m256i local[12];
  if (n > 4) {
    split(out, a, b, n, scratch, multiply);
  } else if (n == 4) {
    split(out, a, b, 4, local, multiply_up_to_2);
  } else if (n == 3) {
    split(out, a, b, 3, local, multiply_up_to_2);
  } else {
    multiply_up_to_2(out, a, b, n, local);
  }
}

void karatsuba_multiply(vector *out, const vector *a, const vector *b, size_t n) {
  // The halves sum to less than n plus one for each level.
  __m256i scratch[4 * (n + 64 - __builtin_clzll(n))];
  multiply(out, a, b, n, scratch);
}

void karatsuba_square(vector *out, const vector *a, size_t n) {
  for (size_t i = 0; i < 2 * n; i++) {
    __m128i x = _mm_loadu_si128((const __m128i_u *)a + i);
    out[i] = _mm256_setr_m128i(_mm_clmulepi64_si128(x, x, 0x00), _mm_clmulepi64_si128(x, x, 0x11));
  }
}
