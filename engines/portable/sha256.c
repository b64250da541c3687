#define WLF_SHA2_BITS 256
#define SHA2_ABSORB wlf_sha256_absorb
#include "engines/portable/sha2_absorb.h"

#if WLF_SMALL_CPU

#include "core/xmss_hash.h"

/* Compresses the block that `w` starts with, from `state` into `sum`. The two may be one. */
SHARED void compress(const word state[8], const word variables[8], word *w, int first, word *sum) {
  word s[8];
  UNROLLED for (int i = 0; i < 8; i++) s[i] = variables[i];
  rounds(s, w, first);
  UNROLLED for (int i = 0; i < 8; i++) sum[i] = state[i] + s[i];
}

SHARED void load(word *to, const uint8_t *from) {
  ROLLED for (int i = 0; i < 8; i++) to[i] = wlf_load_be32(from + 4 * i);
}

INLINE void pad(word w[16], int from, word bytes) {
  UNROLLED for (int i = from; i < 15; i++) w[i] = i == from ? 0x80000000 : 0;
  w[15] = 8 * bytes;
}

/* On a small CPU, turning words into bytes and back costs a seventh of the time. */
void wlf_sha256_thash(wlf_context *ctx, wlf_function function, uint8_t *adrs, uint8_t *values,
                       uint8_t *out) {
  static const word iv[] = SHA2_IV;
  const word *prf = wlf_xmss_prf_midstate(ctx)->sha256;
  int count = function == WLF_H ? 2 : 1;
  word w[SCHEDULE_WORDS], derived[3][8], state[8];
  load(w, adrs);
  pad(w, 8, 96);
  ROLLED for (int i = 0; i <= count; i++) {
    w[7] = (word)i;
    compress(prf, prf, w, 0, derived[i]);
  }

  /* F's first block opens with zeroes, so the compiler knows its first rounds. */
  word after_zeroes[8] = SHA2_IV;
  UNROLLED for (int i = 0; i < 8; i++) sha2_round(after_zeroes, i, SHA2_K[i]);
  UNROLLED for (int i = 0; i < 8; i++) w[i] = i == 7 ? function : 0, w[8 + i] = derived[0][i];
  compress(iv, count == 1 ? after_zeroes : iv, w, count == 1 ? 8 : 0, state);

  if (count == 1) pad(w, 8, 96);
  ROLLED for (int i = 0; i < count; i++) {
    load(w + 8 * i, values + 32 * i);
    UNROLLED for (int j = 0; j < 8; j++) w[8 * i + j] ^= derived[1 + i][j];
  }
  compress(state, state, w, 0, state);
  if (count == 2) {
    pad(w, 0, 128);
    compress(state, state, w, 0, state);
  }
  ROLLED for (int i = 0; i < 8; i++) wlf_store_be32(out + 4 * i, state[i]);
  if (ctx->secret) wlf_wipe(w, sizeof w);
}

#endif
