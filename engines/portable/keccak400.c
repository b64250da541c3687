#define WLF_KECCAK_BITS 400
#include "core/hash.h"
#include "engines/keccak_rounds.h"
#include "engines/portable/portable.h"

void wlf_keccak400_absorb(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks,
                          size_t count) {
  (void)ctx;
  for (; count > 0; count--) {
  UNROLLED for (size_t i = 0; i < WLF_KECCAK400_RATE / 2; i++, blocks += 2) {
      state->keccak400[i] ^= wlf_load_le16(blocks);
    }
    keccak_rounds(state->keccak400, KECCAK_ROUNDS);
  }
}
