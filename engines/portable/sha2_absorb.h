/* Defines SHA2_ABSORB, for the width that WLF_SHA2_BITS names. */
#include "engines/portable/portable.h"
#include "engines/sha2_rounds.h"

void SHA2_ABSORB(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks, size_t count) {
  (void)ctx;
  for (; count > 0; count--, blocks += 16 * sizeof(word)) {
    word s[8], w[16];
  UNROLLED for (int i = 0; i < 8; i++) s[i] = SHA2_STATE(state)[i];
    UNROLLED for (size_t i = 0; i < 16; i++) w[i] = LOAD_WORD(blocks + i * sizeof(word));
    sha2_rounds_from(s, w, 0);
    UNROLLED for (int i = 0; i < 8; i++) SHA2_STATE(state)[i] += s[i];
  }
}
