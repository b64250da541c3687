#include "core/hash_blocks.h"
#include "engines/keccak_rounds.h"
#include "engines/portable/portable.h"

void wlf_keccak_absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state,
                       const uint8_t *blocks, size_t count) {
  (void)ctx;
  size_t rate = wlf_block_bytes(hash);
  for (; count > 0; count--, blocks += rate) {
    for (size_t i = 0; i < rate / 8; i++) state->keccak[i] ^= wlf_load_le64(blocks + 8 * i);
    keccak_rounds(state->keccak, KECCAK_ROUNDS);
  }
}
