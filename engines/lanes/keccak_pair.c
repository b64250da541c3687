/* Two SHAKE messages in two lanes of a vector. WLF_ABSORB_PAIR names the function. */
#include "core/hash_blocks.h"
#include "engines/keccak_rounds.h"

wlf_pair_absorber WLF_ABSORB_PAIR;

void WLF_ABSORB_PAIR(wlf_hash_id hash, wlf_hash_state *const states[2],
                     const uint8_t *const blocks[2], size_t count) {
  size_t rate = wlf_block_bytes(hash);
  vec state[25];
  for (size_t i = 0; i < 25; i++) state[i] = (vec){states[0]->keccak[i], states[1]->keccak[i]};
  for (size_t at = 0; at < count * rate; at += rate) {
    for (size_t i = 0; i < rate / 8; i++) {
      state[i] ^=
          (vec){wlf_load_le64(blocks[0] + at + 8 * i), wlf_load_le64(blocks[1] + at + 8 * i)};
    }
    keccak_rounds(state, KECCAK_ROUNDS);
  }
  for (size_t i = 0; i < 25; i++) {
    states[0]->keccak[i] = state[i][0], states[1]->keccak[i] = state[i][1];
  }
}
