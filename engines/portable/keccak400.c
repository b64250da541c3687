#define WLF_KECCAK_BITS 400
#include "core/hash_blocks.h"
#include "engines/keccak_rounds.h"
#include "engines/portable/portable.h"

void wlf_keccak400_absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state,
                          const uint8_t *blocks, size_t count) {
  (void)ctx, (void)hash;
  for (; count > 0; count--, blocks += WLF_KECCAK400_RATE) {
    word *lanes = state->keccak400;
    for (size_t i = 0; i < WLF_KECCAK400_RATE / 2; i++) lanes[i] ^= wlf_load_le16(blocks + 2 * i);
    keccak_rounds(lanes, KECCAK_ROUNDS);
  }
}
