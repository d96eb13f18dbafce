#include "hash.h"

void aes_stream(block seed, uint64_t counter, uint64_t *out, size_t count) {
  aes_key key;
  aes_expand(&key, seed);
  for (size_t at = 0; at < count; at += BATCH) {
    blocks x[WAYS];
    batch_count(x, counter + at, 0);
    aes_encrypt(&key, x);
    batch_store(out + 2 * at, x, count - at);
  }
}

// x = P(x ^ tweak) ^ x.
INLINE void feed_forward(const aes_key *key, blocks x[WAYS], const blocks tweak[WAYS]) {
  blocks y[WAYS];
  EACH_WAY(i) y[i] = x[i] ^ tweak[i];
  aes_encrypt(key, y);
  EACH_WAY(i) x[i] ^= y[i];
}

void hash_cr(block seed, const uint64_t *in, block offset, uint64_t *out, size_t count) {
  const blocks none[WAYS] = {0};
  aes_key key;
  aes_expand(&key, seed);
  for (size_t at = 0; at < count; at += BATCH) {
    blocks x[WAYS];
    batch_load(x, in + 2 * at, count - at);
    EACH_WAY(i) x[i] ^= spread(offset);
    feed_forward(&key, x, none);
    batch_store(out + 2 * at, x, count - at);
  }
}

// Narrow outputs: a batch is the same block of several inputs.
INLINE void stretch_across(const aes_key *key, const blocks inner[WAYS], uint64_t index,
                           size_t width, uint64_t *out, size_t count) {
  for (size_t j = 0; j < width; j++) {
    blocks x[WAYS], tweak[WAYS];
    batch_count(tweak, index, j);
    EACH_WAY(i) x[i] = inner[i];
    feed_forward(key, x, tweak);
    if (width == 1) {
      batch_store(out, x, count);
    } else {
      for (size_t i = 0; i < count; i++) block_store(out + 2 * (i * width + j), ((block *)x)[i]);
    }
  }
}

// Wide outputs: a batch is several blocks of one input.
INLINE void stretch_along(const aes_key *key, block inner, uint64_t index, size_t width,
                          uint64_t *out) {
  for (size_t j = 0; j < width; j += BATCH) {
    blocks x[WAYS], tweak[WAYS];
    batch_count(tweak, j, index);
    EACH_WAY(i) x[i] = spread(inner), tweak[i] = swap_halves(tweak[i]);
    feed_forward(key, x, tweak);
    batch_store(out + 2 * j, x, width - j);
  }
}

void hash_tcr(block seed, const uint64_t *in, block offset, uint64_t index, size_t width,
              uint64_t *out, size_t count) {
  aes_key key;
  aes_expand(&key, seed);
  for (size_t at = 0; at < count; at += BATCH) {
    size_t here = min_size(BATCH, count - at);
    uint64_t *to = out + 2 * at * width;
    blocks inner[WAYS];
    batch_load(inner, in + 2 * at, here);
    EACH_WAY(i) inner[i] ^= spread(offset);
    aes_encrypt(&key, inner);
    if (width == 1) {
      stretch_across(&key, inner, index + at, 1, to, here);
    } else if (width < BATCH) {
      stretch_across(&key, inner, index + at, width, to, here);
    } else {
      for (size_t i = 0; i < here; i++) {
        stretch_along(&key, ((block *)inner)[i], index + at + i, width, to + 2 * i * width);
      }
    }
  }
}

void hash_split(block seed, uint64_t *nodes, size_t count) {
  const blocks none[WAYS] = {0}, high_half = spread(block_of(0, ~0ULL));
  aes_key key;
  aes_expand(&key, seed);
  for (size_t at = 0; at < count; at += BATCH) {
    blocks x[WAYS], first[WAYS];
    batch_load(x, nodes + 2 * at, count - at);
    EACH_WAY(i) first[i] = swap_halves(x[i]) ^ (x[i] & high_half);
    feed_forward(&key, first, none);
    EACH_WAY(i) x[i] ^= first[i];
    batch_store(nodes + 2 * at, first, count - at);
    batch_store(nodes + 2 * (count + at), x, count - at);
  }
}
