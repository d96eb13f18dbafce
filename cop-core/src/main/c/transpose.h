// Bit-matrix transposition.
#pragma once

#include "common.h"

enum { TILE = 512, TILE_WORDS = TILE / 64 };

// Turns 128 columns of TILE bits into TILE rows of 128 bits, in place.
void transpose_tile(uint64_t *tile);
