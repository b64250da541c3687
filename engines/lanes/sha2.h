/* SHA-256 or SHA-512 in each lane of a vector, for any scheme's kernel. A block's first 16 rounds
 * are compiled into their caller, so that its constant words fold away. */
#include "engines/sha2_rounds.h"

/* It needs the types above. */
#include "engines/lanes/transposed.h"

/* With AVX-512 the variables and the schedule all fit in registers, and a call would spill them. */
#ifdef __AVX512F__
#define LATE_ROUNDS INLINE
#else
#define LATE_ROUNDS SHARED
#endif

LATE_ROUNDS void late_rounds(vec state[8], const vec schedule[16]) {
  vec s[8], w[16];
  copy(s, state, 8);
  copy(w, schedule, 16);
  sha2_rounds_from(s, w, 16);
  copy(state, s, 8);
}

INLINE void early_rounds(vec s[8], const vec block[16], int first, int end) {
  UNROLLED for (int i = first; i < end; i++) sha2_round(s, i, block[i] + SHA2_K[i]);
}

/* Compresses a block into `state`, given the working variables after `done` rounds of it. */
INLINE void compress_from(vec state[8], const vec working[8], const vec block[16], int done) {
  vec s[8], w[16], late_s[8], late_w[16];
  copy(s, working, 8);
  copy(w, block, 16);
  UNROLLED for (int i = 0; i < 16; i++) {
    if (i >= done) sha2_round(s, i, w[i] + SHA2_K[i]);
    late_w[i] = SHA2_EXPAND(w, i);
  }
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
