// Routing and sampling, in constant time. ObliviousKernels.java says what each function does.
#pragma once

#include "common.h"

enum { MAX_ROUTE_LOG = 13 };

// Six arrays of at least a vector each, and room to align them.
#define ROUTE_SCRATCH_INTS(log) (6 * (((size_t)1 << (log)) + 16) + 16)

void oblivious_route(int32_t *words, int log, int depth, int32_t *scratch);
void oblivious_lower(int32_t *least, const int32_t *other, size_t count);
void oblivious_rank(uint64_t *words, size_t count, int index_bits, uint64_t state[2]);
