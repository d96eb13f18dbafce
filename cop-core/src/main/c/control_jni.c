#include "control.h"
#include "dev_cop4j_internal_kernel_NativeControlKernels.h"
#include "glue.h"

NATIVE(void, internal_kernel_NativeControlKernels_packWords, jintArray words_array, jint levels,
       jlongArray bits_array, jint first, jint count) {
  PIN(uint32_t, words, words_array);
  PIN(uint64_t, bits, bits_array);
  control_pack(words, levels, bits, first, count);
}
