// Control bits, in constant time. ControlKernels.java says what each function does.
#pragma once

#include "common.h"

void control_pack(const uint32_t *words, int levels, uint64_t *bits, size_t first, size_t count);
