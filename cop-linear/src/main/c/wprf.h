// The kernels of the weak-PRF COP. PrfKernels.java says what they compute.
#pragma once

#include "aes.h"

enum { INPUTS = 512, MIDDLE = 256, GROUP = 4, SLICE_WORDS = 8, DRAW_WORDS = 12, PAD_RUN = 128 };

void wprf_pad_bits(block key, const uint64_t *keys, block offset, uint64_t *bits, size_t count);
void wprf_draw(const uint64_t *random, uint64_t *slices, size_t count);
void wprf_multiply(const uint8_t *matrix, const uint64_t *in, uint64_t *out);
