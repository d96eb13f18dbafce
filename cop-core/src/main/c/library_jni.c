#include "dev_cop4j_internal_kernel_CoreLibrary.h"
#include "glue.h"

NATIVE(jlong, internal_kernel_CoreLibrary_stamp) { return COP_STAMP; }

NATIVE(jboolean, internal_kernel_CoreLibrary_pinsCopy, jlongArray array) {
  PIN(const uint64_t, once, array, JNI_TRUE);
  PIN(const uint64_t, again, array, JNI_TRUE);
  return once != again;
}
