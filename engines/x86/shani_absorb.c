/* The hash level on the SHA extensions. */
#include "engines/x86/shani_rounds.h"
#include "engines/x86/x86.h"

void wlf_shani_absorb(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks,
                      size_t count) {
  (void)ctx;
  vec s[2] = {load_words(state->sha256), load_words(state->sha256 + 4)};
  to_state(&s[0], &s[1]);
  for (; count > 0; count--, blocks += 64) {
    vec block[4];
  UNROLLED for (int q = 0; q < 4; q++) block[q] = load_bytes(blocks + 16 * q);
    compress_from(s, block, 1, s, 0);
  }
  to_words(&s[0], &s[1]);
  wlf_copy(state->sha256, s, sizeof s);
}
