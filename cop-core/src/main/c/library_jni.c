#include "dev_cop4j_internal_kernel_CoreLibrary.h"
#include "glue.h"

NATIVE(jlong, internal_kernel_CoreLibrary_stamp) { return COP_STAMP; }
