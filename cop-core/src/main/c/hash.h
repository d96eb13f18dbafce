// The stream cipher and the hashes from fixed-key AES. AesKernels.java gives their formulas.
#pragma once

#include "aes.h"

void aes_stream(block seed, uint64_t counter, uint64_t *out, size_t count);
void hash_cr(block key, const uint64_t *in, block offset, uint64_t *out, size_t count);
void hash_tcr(block key, const uint64_t *in, block offset, uint64_t index, size_t width,
              uint64_t *out, size_t count);

void hash_split(block key, uint64_t *nodes, size_t count);
