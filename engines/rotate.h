/* Rotation of each word of a `vec`. It needs the types `word` and `vec`. */
#ifndef WLF_ENGINES_ROTATE_H
#define WLF_ENGINES_ROTATE_H

#include "engines/unroll.h"

#if defined(WLF_VECTOR_BYTES) && defined(__AVX2__)
#include <immintrin.h>
#endif

INLINE vec rotl(vec x, unsigned n) {
  const unsigned bits = 8 * sizeof(word);
#if WLF_VECTOR_BYTES == 32 && defined(__AVX2__)
  /* AVX2 cannot rotate. Shuffling bytes and adding are cheaper than its shifts. */
  if (bits == 64 && (n == 8 || n == 56)) {
    const long long order = n == 8 ? 0x0605040302010007 : 0x0007060504030201;
    const long long next = order + 0x0808080808080808;
    return (vec)_mm256_shuffle_epi8((__m256i)x, _mm256_setr_epi64x(order, next, order, next));
  }
  if (bits == 16 && n == 8) {
    const long long order = 0x0607040502030001, next = order + 0x0808080808080808;
    return (vec)_mm256_shuffle_epi8((__m256i)x, _mm256_setr_epi64x(order, next, order, next));
  }
  if (n == 1) return (x + x) | x >> (bits - 1);
#endif
  return (vec)(n == 0 ? x : x << n | x >> (bits - n));
}

#endif
