// The looping router. LoopingKernels.java says what each function does. Indices are masked before
// use, so a list that is no permutation gives wrong bits, but no stray access and no endless loop.
#pragma once

#include "common.h"

enum { MAX_WALKERS = 32, MAX_FINISH_LOG = 15 };

// All zero before a walk. A walker is about to visit `at`, which is on the side of `label`.
typedef struct {
  uint32_t retired, cursor[MAX_WALKERS];
  struct walker {
    uint32_t at, label, behind, region;
  } each[MAX_WALKERS];
} walkers;

void looping_link(const uint32_t *words, uint32_t *links, int log, int depth, size_t first,
                  size_t count);
int looping_walk(uint32_t *links, int log, walkers *state, size_t steps);
void looping_settle(const uint32_t *links, uint8_t *sides, int log, size_t first, size_t count);
void looping_split(const uint32_t *words, const uint8_t *sides, uint32_t *halves, int log,
                   int depth, size_t first, size_t count);
void looping_finish(uint32_t *words, uint32_t *scratch, int log, int depth);
