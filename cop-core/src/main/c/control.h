// Control bits, in constant time. ControlKernels.java says what each function does.
#pragma once

#include "common.h"

void control_pack(const uint32_t *words, int levels, uint64_t *bits, size_t first, size_t count);
void control_swap_rows(uint64_t *rows, size_t words, size_t pad, int gap_log, const uint64_t *bits,
                       size_t layer_at, size_t first, size_t count);
void control_swap_words(uint64_t *vector, int gap_log, const uint64_t *layer, size_t first,
                        size_t count);
void control_swap_within(uint64_t *vector, int levels, const uint64_t *bits, int first_layer,
                         int last_layer, size_t first, size_t count);
