/* The rounds of SHA-256 or SHA-512 (FIPS 180-4), on one word or on a vector of them.
 * Define WLF_SHA2_BITS first, and WLF_VECTOR_BYTES for vectors. */
#ifndef WLF_ENGINES_SHA2_ROUNDS_H
#define WLF_ENGINES_SHA2_ROUNDS_H

#include "core/bytes.h"
#include "core/hash_blocks.h"
#include "engines/sha2_constants.h"
#include "engines/unroll.h"

#if WLF_SHA2_BITS == 256
typedef uint32_t word;
#define SHA2_IV WLF_SHA256_IV
#define SHA2_STATE(state) ((state)->sha256)
#define LOAD_WORD wlf_load_be32
#define STORE_WORD wlf_store_be32
#define BIG_SIGMA0(x) (ROTR(x, 2) ^ ROTR(x, 13) ^ ROTR(x, 22))
#define BIG_SIGMA1(x) (ROTR(x, 6) ^ ROTR(x, 11) ^ ROTR(x, 25))
#define SMALL_SIGMA0(x) (ROTR(x, 7) ^ ROTR(x, 18) ^ (x) >> 3)
#define SMALL_SIGMA1(x) (ROTR(x, 17) ^ ROTR(x, 19) ^ (x) >> 10)
#define SHA2_K wlf_sha256_k
#else
typedef uint64_t word;
#define SHA2_IV WLF_SHA512_IV
#define SHA2_STATE(state) ((state)->sha512)
#define LOAD_WORD wlf_load_be64
#define STORE_WORD wlf_store_be64
#define BIG_SIGMA0(x) (ROTR(x, 28) ^ ROTR(x, 34) ^ ROTR(x, 39))
#define BIG_SIGMA1(x) (ROTR(x, 14) ^ ROTR(x, 18) ^ ROTR(x, 41))
#define SMALL_SIGMA0(x) (ROTR(x, 1) ^ ROTR(x, 8) ^ (x) >> 7)
#define SMALL_SIGMA1(x) (ROTR(x, 19) ^ ROTR(x, 61) ^ (x) >> 6)
#define SHA2_K wlf_sha512_k
#endif

enum { SHA2_ROUNDS = WLF_COUNT(SHA2_K) };

#ifdef WLF_VECTOR_BYTES
typedef word vec __attribute__((vector_size(WLF_VECTOR_BYTES)));
#else
typedef word vec;
#endif

#include "engines/rotate.h"

/* The schedule is also computed on single words, beside the vectors. */
INLINE word rotl_word(word x, unsigned n) { return x << n | x >> (8 * sizeof(word) - n); }
#define ROTR(x, n) _Generic(x, word: rotl_word, default: rotl)(x, 8 * sizeof(word) - (n))

/* Without AVX-512's logic of three inputs, a ^ b serves again as the next round's b ^ c. */
INLINE vec majority(vec a, vec b, vec c) {
#if WLF_VECTOR_BYTES == 64 && defined(__AVX512F__)
  if (!__builtin_constant_p(a[0])) { /* compilers cannot fold it */
    return (vec)_mm512_ternarylogic_epi32((__m512i)c, (__m512i)b, (__m512i)a, 0xe8);
  }
#endif
  return b ^ ((a ^ b) & (b ^ c));
}

/* Round i. The working variables stay where they are and their names turn, so after any multiple of
 * eight rounds s[0] is `a` again. `wk` is the schedule's word plus the round's constant. */
INLINE void sha2_round(vec s[8], int i, vec wk) {
  vec a = s[-i & 7], b = s[(1 - i) & 7], c = s[(2 - i) & 7];
  vec e = s[(4 - i) & 7], f = s[(5 - i) & 7], g = s[(6 - i) & 7];
  vec sigma1 = BIG_SIGMA1(e), ch = g ^ (e & (f ^ g)), maj = majority(a, b, c);
  vec t1 = s[(7 - i) & 7] + wk + ch + sigma1;
  s[(3 - i) & 7] += t1;
  s[(7 - i) & 7] = t1 + BIG_SIGMA0(a) + maj;
}

/* The schedule's word t, from those at t - 16, 15, 7 and 2. Macros serve words and vectors alike.
 */
#define SHA2_NEXT(w16, w15, w7, w2) ((w16) + SMALL_SIGMA0(w15) + (w7) + SMALL_SIGMA1(w2))

/* In a ring of 16 words, replaces word i with word i + 16. */
#define SHA2_EXPAND(w, i) \
  ((w)[(i) & 15] =        \
       SHA2_NEXT((w)[(i) & 15], (w)[((i) + 1) & 15], (w)[((i) + 9) & 15], (w)[((i) + 14) & 15]))

/* The rounds from `first`, a multiple of 16, to the last. `w` holds the next 16 words. */
INLINE void sha2_rounds_from(vec s[8], vec w[16], int first) {
  const word *k = SHA2_K + first;
  __asm__("" : "+r"(k)); /* or the compiler builds each constant in three steps, not one load */
  ROLLED for (; k < SHA2_K + SHA2_ROUNDS - 16; k += 16) {
    UNROLLED for (int i = 0; i < 16; i++) {
      sha2_round(s, i, w[i] + k[i]);
      SHA2_EXPAND(w, i);
    }
  }
  UNROLLED for (int i = 0; i < 16; i++) sha2_round(s, i, w[i] + k[i]);
}

#endif
