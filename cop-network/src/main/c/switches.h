// A span of switches. Gate.java gives the formulas, and Span.java the fields.
#pragma once

#include "ring.h"

enum { HALVED, GMR21, MS13 };

typedef struct {
  size_t gap_log, pad, slot, count;
} span;

void switches_send(int gate, ring r, size_t words, span s, uint64_t *u, const uint64_t *s0,
                   const uint64_t *s1, uint64_t *d);
void switches_receive(int gate, ring r, size_t words, span s, const uint64_t *settings,
                      size_t first_bit, uint64_t *v, const uint64_t *pads, const uint64_t *d);
