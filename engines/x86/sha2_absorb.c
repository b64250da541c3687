/* The hash level of SHA-2 on AVX2 and BMI2, for a long message. WLF_ABSORB names it.
 *
 * Each block's rounds wait for the last block's, but its schedule does not. So vectors expand the
 * schedules of a group of blocks, beside the first block's rounds. */
#define WLF_VECTOR_BYTES 32
#include <immintrin.h>

#include "engines/portable/portable.h"
#include "engines/sha2_rounds.h"

enum { GROUP = sizeof(vec) / sizeof(word), BLOCK = 16 * sizeof(word) };

wlf_absorber WLF_ABSORB;

/* sha2_round on single words. Ch is a sum here, which ANDN makes the shorter way. */
INLINE void word_round(word s[8], size_t i, word wk) {
  word a = s[-i & 7], b = s[(1 - i) & 7], c = s[(2 - i) & 7];
  word e = s[(4 - i) & 7], f = s[(5 - i) & 7], g = s[(6 - i) & 7];
  word t1 = s[(7 - i) & 7] + wk + (~e & g) + (e & f) + BIG_SIGMA1(e);
  s[(3 - i) & 7] += t1;
  s[(7 - i) & 7] = t1 + (b ^ ((a ^ b) & (b ^ c))) + BIG_SIGMA0(a);
}

/* The big-endian word at the same place in each block of a group. */
INLINE vec load_column(const uint8_t *first) {
  typedef word __attribute__((aligned(1), may_alias)) unaligned;
  typedef uint8_t bytes __attribute__((vector_size(sizeof(vec))));
  vec column = {0};
  bytes order = {0};
  UNROLLED for (size_t b = 0; b < GROUP; b++) column[b] = *(const unaligned *)(first + b * BLOCK);
  UNROLLED for (size_t i = 0; i < sizeof order; i++) order[i] = (uint8_t)(i ^ (sizeof(word) - 1));
  return (vec)_mm256_shuffle_epi8((__m256i)column, (__m256i)order);
}

INLINE void absorb_group(word state[8], const uint8_t *blocks) {
  vec w[16], wk[SHA2_ROUNDS];
  UNROLLED for (size_t i = 0; i < 16; i++) w[i] = load_column(blocks + i * sizeof(word));
  ROLLED for (int b = 0; b < GROUP; b++) {
    word s[8];
    size_t at = 0;
    UNROLLED for (int i = 0; i < 8; i++) s[i] = state[i];
    if (b == 0) {
      ROLLED for (; at < SHA2_ROUNDS - 16; at += 16) {
        UNROLLED for (size_t i = 0; i < 16; i++) {
          wk[at + i] = w[i] + SHA2_K[at + i];
          __asm__("" : "+m"(wk[at + i])); /* loading a word is cheaper than extracting it */
          word_round(s, i, wk[at + i][0]);
          SHA2_EXPAND(w, i);
        }
      }
      UNROLLED for (size_t i = 0; i < 16; i++) wk[at + i] = w[i] + SHA2_K[at + i];
    }
    ROLLED for (; at < SHA2_ROUNDS; at += 16) {
      const word *next = (const word *)&wk[at] + b;
      UNROLLED for (size_t i = 0; i < 16; i++) word_round(s, i, next[GROUP * i]);
    }
    UNROLLED for (int i = 0; i < 8; i++) state[i] += s[i];
  }
}

void WLF_ABSORB(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, const uint8_t *blocks, size_t count) {
  for (; count >= GROUP; count -= GROUP, blocks += GROUP * BLOCK) {
    absorb_group(SHA2_STATE(state), blocks);
  }
  (WLF_SHA2_BITS == 256 ? wlf_sha256_absorb : wlf_sha512_absorb)(ctx, hash, state, blocks, count);
}
