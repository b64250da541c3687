/* Defines SHA2_ABSORB, for the width that WLF_SHA2_BITS names. */
#include "engines/portable/portable.h"
#include "engines/sha2_rounds.h"

/* `rounds` runs those from `first` on, for the block that `w` starts with. */
#if WLF_FOR_SIZE

enum { SCHEDULE_WORDS = 16 };

/* One at a time, for a ROM. The names turn after each, so the variables must follow. */
INLINE void rounds(word s[8], word w[16], int first) {
  for (int i = first; i < SHA2_ROUNDS; i++) {
    sha2_round(s, 0, w[i & 15] + SHA2_K[i]);
    SHA2_EXPAND(w, i);
    word a = s[7];
    s[7] = s[6], s[6] = s[5], s[5] = s[4], s[4] = s[3], s[3] = s[2], s[2] = s[1], s[1] = s[0];
    s[0] = a;
  }
}

#elif WLF_SMALL_CPU

enum { SCHEDULE_WORDS = SHA2_ROUNDS };

/* Eight at a time, which is what a small instruction cache holds. */
SHARED void rounds(word variables[8], word w[SCHEDULE_WORDS], int first) {
  ROLLED for (word *at = w; at < w + SHA2_ROUNDS - 16; at += 4) {
    UNROLLED for (int i = 0; i < 4; i++) {
      at[i + 16] = at[i] + SMALL_SIGMA0(at[i + 1]) + at[i + 9] + SMALL_SIGMA1(at[i + 14]);
    }
  }
  word s[8];
  UNROLLED for (int i = 0; i < 8; i++) s[i] = variables[i];
  ROLLED for (const word *k = SHA2_K + first, *at = w + first; at < w + SHA2_ROUNDS; at += 8) {
    UNROLLED for (int i = 0; i < 8; i++) sha2_round(s, i, at[i] + *k++);
  }
  UNROLLED for (int i = 0; i < 8; i++) variables[i] = s[i];
}

#else

enum { SCHEDULE_WORDS = 16 };
#define rounds sha2_rounds_from

#endif

void SHA2_ABSORB(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, const uint8_t *blocks,
                 size_t count) {
  (void)ctx, (void)hash;
  for (; count > 0; count--, blocks += 16 * sizeof(word)) {
    word s[8], w[SCHEDULE_WORDS];
  UNROLLED for (int i = 0; i < 8; i++) s[i] = SHA2_STATE(state)[i];
    UNROLLED for (size_t i = 0; i < 16; i++) w[i] = LOAD_WORD(blocks + i * sizeof(word));
    rounds(s, w, 0);
    UNROLLED for (int i = 0; i < 8; i++) SHA2_STATE(state)[i] += s[i];
  }
}
