/* SHAKE in each lane of a vector, for any scheme's kernel. WLF_RATE is the rate in bytes. */
#include "engines/keccak_rounds.h"

#define LOAD_WORD wlf_load_le64
#define STORE_WORD wlf_store_le64
#include "engines/lanes/transposed.h"

enum { RATE = WLF_RATE / 8 };

SHARED void permute(vec state[25], int rounds) { keccak_rounds(state, rounds); }

/* The last round computes only the planes that are output. */
SHARED void squeeze(vec state[25], values *out) {
  vec other[25], last[25], parity[5];
  permute(state, KECCAK_ROUNDS - 2);
  keccak_parity(parity, state);
  keccak_round(other, state, parity, keccak_iota[KECCAK_ROUNDS - 2], 5);
  keccak_round(last, other, parity, keccak_iota[KECCAK_ROUNDS - 1], (WORDS + 4) / 5);
  copy(out->w, last, WORDS);
}

/* XORs words into a message at a byte offset, which at n = 24 lies between two words. */
INLINE void place(vec *message, int offset, const vec *words, int count) {
  UNROLLED for (int i = 0; i < count; i++) {
    message[offset / 8 + i] ^= words[i] << (offset % 8 * 8);
    if (offset % 8 != 0) message[offset / 8 + i + 1] ^= words[i] >> 32;
  }
}

INLINE void first_block(vec state[25], const vec *message) {
  UNROLLED for (int i = 0; i < 25; i++) state[i] = i < RATE ? message[i] : splat(0);
}
