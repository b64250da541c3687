/* The hash level on a CPU's SHA-256 instructions. WLF_ABSORB and WLF_ABSORB_PAIR name it. */
#include "core/operations.h"
#include "engines/streams/rounds.h"

wlf_absorber WLF_ABSORB;
wlf_pair_absorber WLF_ABSORB_PAIR;

/* One or two streams fit in registers, with their schedules. */
INLINE void compress(vec *state, vec *w, int streams) {
  vec s[2 * 2];
  UNROLLED for (int i = 0; i < 2 * streams; i++) s[i] = state[i];
  UNROLLED for (int q = 0; q < 16; q++) {
    UNROLLED for (int i = 0; i < streams; i++) {
      vec *at[4];
      UNROLLED for (int j = 0; j < 4; j++) at[j] = &w[(q + j) % 4 * streams + i];
      four_rounds(&s[i], &s[streams + i], *at[0] + round_constants(q));
      if (q < 12) *at[0] = next_words(*at[0], *at[1], *at[2], *at[3]);
    }
  }
  UNROLLED for (int i = 0; i < 2 * streams; i++) state[i] += s[i];
}

INLINE void absorb(int streams, wlf_hash_state *const *states, const uint8_t *const *blocks,
                   size_t count) {
  vec s[2 * 2], block[4 * 2], one[2];
  UNROLLED for (int i = 0; i < streams; i++) {
    load_state(one, states[i]->sha256);
    s[i] = one[0], s[streams + i] = one[1];
  }
  for (size_t at = 0; at < 64 * count; at += 64) {
    UNROLLED for (int i = 0; i < 4 * streams; i++) {
      block[i] = load_bytes(blocks[i % streams] + at + 16 * (i / streams));
    }
    compress(s, block, streams);
  }
  UNROLLED for (int i = 0; i < streams; i++) {
    one[0] = s[i], one[1] = s[streams + i];
    to_words(&one[0], &one[1]);
    wlf_copy(states[i]->sha256, one, sizeof one);
  }
}

void WLF_ABSORB(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, const uint8_t *blocks, size_t count) {
  (void)ctx, (void)hash;
  absorb(1, &state, &blocks, count);
}

void WLF_ABSORB_PAIR(wlf_hash_id hash, wlf_hash_state *const states[2], const uint8_t *const blocks[2],
                     size_t count) {
  (void)hash;
  absorb(2, states, blocks, count);
}
