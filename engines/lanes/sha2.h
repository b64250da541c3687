/* SHA-256 or SHA-512 in each lane of a vector, for any scheme's kernel. A block's first 16 rounds
 * are compiled into their caller, so that its constant words fold away. */
#include "engines/sha2_rounds.h"

/* It needs the types above. */
#include "engines/lanes/transposed.h"

/* A round alone waits for its own results, so the schedule's expansions are spread over all the
 * rounds, to fill those gaps. This is how many of them precede a round. Where the rounds are a
 * loop, each 16 have the same number. */
INLINE int expanded_by(int round) {
#ifdef __AVX512F__
  return WLF_MIN(round * (SHA2_ROUNDS - 16) / (SHA2_ROUNDS - 2), SHA2_ROUNDS - 16);
#else
  return (round + 1) * (SHA2_ROUNDS == 64 ? 12 : 13) / 16;
#endif
}

/* The rounds from `first` to `end`, of which those before `done` need only their expansions. Those
 * go to `expanded`, which follows the 16 words before it. */
INLINE void rounds(vec s[8], const vec *w, vec *expanded, const word *k, int first, int done,
                   int end) {
  UNROLLED for (int i = first; i < end; i++) {
    if (expanded_by(i) > expanded_by(i - 1)) {
      vec *next = expanded + expanded_by(i) - 1;
      *next = SHA2_NEXT(next[-16], next[-15], next[-7], next[-2]);
    }
    if (i >= done) sha2_round(s, i, w[i] + k[i]);
  }
}

/* The rounds from the 16th on. With AVX-512 the variables and the schedule all fit in registers, and
 * a call would spill them. Elsewhere the rounds are longer, and must fit the CPU's caches. */
#ifdef __AVX512F__
INLINE
#else
SHARED
#endif
void late_rounds(vec *restrict state, vec *restrict w) {
  const word *k = SHA2_K;
  vec s[8], *expanded = w + 16;
  __asm__("" : "+r"(k)); /* or the compiler builds each constant in three steps, not one load */
  copy(s, state, 8);
#ifdef __AVX512F__
  rounds(s, w, expanded, k, 16, 16, SHA2_ROUNDS);
#else
  ROLLED for (int i = 16; i < SHA2_ROUNDS; i += 16) {
    expanded += expanded_by(15);
    rounds(s, w + i, expanded, k + i, 0, 0, 16);
  }
#endif
  copy(state, s, 8);
}

INLINE void early_rounds(vec s[8], const vec block[16], int first, int end) {
  UNROLLED for (int i = first; i < end; i++) sha2_round(s, i, block[i] + SHA2_K[i]);
}

/* Compresses a block into `state`, given the working variables after `done` rounds of it. */
INLINE void compress_from(vec state[8], const vec working[8], const vec block[16], int done) {
  vec s[8], w[32], late_s[8], late_w[SHA2_ROUNDS + 1];
  copy(s, working, 8);
  copy(w, block, 16);
  rounds(s, w, w + 16, SHA2_K, 0, done, 16);
  copy(late_w + expanded_by(15), w + expanded_by(15), 16);
  copy(late_s, s, 8);
  late_rounds(late_s, late_w);
  UNROLLED for (int i = 0; i < 8; i++) state[i] += late_s[i];
}

/* Compresses a block that is the same in every lane, given what schedule_block made of it. */
SHARED void compress_scheduled(vec state[8], const word schedule[SHA2_ROUNDS]) {
  vec s[8];
  copy(s, state, 8);
  ROLLED for (const word *wk = schedule; wk < schedule + SHA2_ROUNDS; wk += 8) {
    UNROLLED for (int i = 0; i < 8; i++) sha2_round(s, i, splat(wk[i]));
  }
  UNROLLED for (int i = 0; i < 8; i++) state[i] += s[i];
}

INLINE void initial_state(vec state[8]) {
  const word iv[] = SHA2_IV;
  UNROLLED for (int i = 0; i < 8; i++) state[i] = splat(iv[i]);
}

/* Writes each word of a block's schedule, plus its round's constant. */
INLINE void schedule_block(word schedule[SHA2_ROUNDS], word block[16]) {
  UNROLLED for (int i = 0; i < SHA2_ROUNDS; i++) {
    schedule[i] = block[i & 15] + SHA2_K[i];
    SHA2_EXPAND(block, i);
  }
}
