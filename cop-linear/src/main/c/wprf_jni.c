#include "dev_cop4j_linear_internal_wprf_NativePrfKernels.h"
#include "glue.h"
#include "wprf.h"

NATIVE(jlong, linear_internal_wprf_NativePrfKernels_stamp) { return COP_STAMP; }

NATIVE(void, linear_internal_wprf_NativePrfKernels_hashToBits, jlong key_lo, jlong key_hi,
       jlongArray keys_array, jint keys_at, jlong offset_lo, jlong offset_hi, jlongArray bits_array,
       jint bits_at, jint count) {
  PIN(const uint64_t, keys, keys_array);
  PIN(uint64_t, bits, bits_array);
  wprf_pad_bits(block_of(key_lo, key_hi), keys + keys_at, block_of(offset_lo, offset_hi),
                bits + bits_at, count);
}

NATIVE(void, linear_internal_wprf_NativePrfKernels_drawTrits, jlongArray random_array,
       jlongArray slices_array, jint count) {
  PIN(const uint64_t, random, random_array);
  PIN(uint64_t, slices, slices_array);
  wprf_draw(random, slices, count);
}

NATIVE(void, linear_internal_wprf_NativePrfKernels_multiplyTrits, jbyteArray matrix_array,
       jlongArray in_array, jlongArray out_array) {
  PIN(const uint8_t, matrix, matrix_array);
  PIN(const uint64_t, in, in_array);
  PIN(uint64_t, out, out_array);
  wprf_multiply(matrix, in, out);
}
