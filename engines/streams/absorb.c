/* The hash level on a CPU's SHA-256 instructions. WLF_ABSORB names it. */
#include "core/levels.h"
#include "engines/streams/rounds.h"

void WLF_ABSORB(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks, size_t count);

void WLF_ABSORB(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks, size_t count) {
  (void)ctx;
  vec s[2];
  load_state(s, state->sha256);
  for (; count > 0; count--, blocks += 64) {
    vec block[4];
  UNROLLED for (int q = 0; q < 4; q++) block[q] = load_bytes(blocks + 16 * q);
    compress_from(s, block, 1, s, 0);
  }
  to_words(&s[0], &s[1]);
  wlf_copy(state->sha256, s, sizeof s);
}
