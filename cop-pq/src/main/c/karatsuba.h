// Products of binary polynomials. No branch and no address depends on a coefficient.
#pragma once

#include "common.h"

// 256 coefficients, the lowest first. It may lie in a Java array, which is not aligned.
typedef __m256i_u vector;

// Writes the 2n vectors of a * b, for factors of n vectors.
void karatsuba_multiply(vector *out, const vector *a, const vector *b, size_t n);

// Writes the 2n vectors of a * a.
void karatsuba_square(vector *out, const vector *a, size_t n);
