/* SHA-256 on the SHA extensions, for a few independent streams at once.
 *
 * One stream leaves the unit idle most of the time, waiting for its last result. Arrays hold
 * quarter q of stream s at [q * streams + s]. A block's quarters are its words in order; a state's
 * two are the instructions' own order, ABEF and CDGH. */
#ifndef WLF_ENGINES_X86_SHANI_ROUNDS_H
#define WLF_ENGINES_X86_SHANI_ROUNDS_H

#include <immintrin.h>

#include "core/bytes.h"
#include "engines/sha2_constants.h"
#include "engines/unroll.h"

typedef __m128i vec;

enum { MAX_STREAMS = 4 };

INLINE vec load_words(const uint32_t *words) { return _mm_loadu_si128((const vec *)words); }

INLINE vec swap_bytes(vec x) {
  return _mm_shuffle_epi8(x, _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203));
}

INLINE vec load_bytes(const uint8_t *bytes) {
  return swap_bytes(_mm_loadu_si128((const vec *)bytes));
}

/* From (ABCD, EFGH) to (ABEF, CDGH), and back. */
INLINE void to_state(vec *first, vec *second) {
  vec abef = _mm_shuffle_epi32(_mm_unpacklo_epi64(*second, *first), 0xb1);
  *second = _mm_shuffle_epi32(_mm_unpackhi_epi64(*second, *first), 0xb1);
  *first = abef;
}

INLINE void to_words(vec *first, vec *second) {
  vec abcd = _mm_shuffle_epi32(_mm_unpackhi_epi64(*first, *second), 0xb1);
  *second = _mm_shuffle_epi32(_mm_unpacklo_epi64(*first, *second), 0xb1);
  *first = abcd;
}

INLINE void four_rounds(vec *abef, vec *cdgh, vec wk) {
  *cdgh = _mm_sha256rnds2_epu32(*cdgh, *abef, wk);
  *abef = _mm_sha256rnds2_epu32(*abef, *cdgh, _mm_unpackhi_epi64(wk, wk));
}

/* The schedule's next four words, from the last sixteen. */
INLINE vec next_words(vec w0, vec w1, vec w2, vec w3) {
  vec partial = _mm_add_epi32(_mm_sha256msg1_epu32(w0, w1), _mm_alignr_epi8(w3, w2, 4));
  return _mm_sha256msg2_epu32(partial, w3);
}

/* Compresses each stream's block into its state. `working` is every stream's variables after the
 * first `done` quarters of its block. */
INLINE void compress_from(vec *state, const vec *block, int streams, const vec *working, int done) {
  vec s[2][MAX_STREAMS], w[4][MAX_STREAMS];
  UNROLLED for (int i = 0; i < streams; i++) {
    UNROLLED for (int q = 0; q < 2; q++) s[q][i] = done ? working[q] : state[q * streams + i];
    UNROLLED for (int q = 0; q < 4; q++) w[q][i] = block[q * streams + i];
  }
  UNROLLED for (int q = 0; q < 16; q++) {
    UNROLLED for (int i = 0; i < streams; i++) {
      vec wk = _mm_add_epi32(w[q & 3][i], load_words(wlf_sha256_k + 4 * q));
      if (q >= done) four_rounds(&s[0][i], &s[1][i], wk);
      if (q >= 12) continue;
      w[q & 3][i] = next_words(w[q & 3][i], w[(q + 1) & 3][i], w[(q + 2) & 3][i], w[(q + 3) & 3][i]);
    }
  }
  UNROLLED for (int i = 0; i < 2 * streams; i++) {
    state[i] = _mm_add_epi32(state[i], s[i / streams][i % streams]);
  }
}

#endif
