#include "control.h"

// The places in a word whose number has bit k clear.
static const uint64_t LOWER[6] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                  0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};

void control_pack(const uint32_t *words, int levels, uint64_t *bits, size_t first, size_t count) {
  size_t slots = (size_t)1 << (levels - 1);
  for (size_t at = first; at < first + count; at += 64) {
    __m256i v[8];
    for (int i = 0; i < 8; i++) {
      v[i] = _mm256_slli_epi32(_mm256_loadu_si256((const __m256i *)(words + at) + i), 32 - levels);
    }
    for (int k = levels - 1; k >= 0; k--) {
      uint64_t plane = 0;
      UNROLL for (int i = 0; i < 8; i++) {
        plane |= (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(v[i])) << 8 * i;
        v[i] = _mm256_slli_epi32(v[i], 1);
      }
      size_t early = k * slots, late = (2 * levels - 2 - k) * slots, gap = (size_t)1 << k;
      if (k < 6) {
        ((uint32_t *)bits)[(early + at / 2) / 32] = _pext_u64(plane, LOWER[k]);
        ((uint32_t *)bits)[(late + at / 2) / 32] = _pext_u64(plane, ~LOWER[k]);
      } else if (at & gap || early != late) {
        bits[((at & gap ? late : early) + (at >> 1 & -gap) + (at & (gap - 1))) / 64] = plane;
      }
    }
  }
}
