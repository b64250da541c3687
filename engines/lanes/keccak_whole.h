/* The plain layout for shake.h: each element of a vector is one lane's whole word. */
#include "engines/keccak_rounds.h"

#define LOAD_WORD wlf_load_le64
#define STORE_WORD wlf_store_le64
#include "engines/lanes/transposed.h"

enum { SLICES = 1 };

INLINE vec slice_of(word x, int j) { return (void)j, splat(x); }
INLINE void from_halves(vec *to, numbers low, numbers high) {
  *to = WIDEN(low) | WIDEN(high) << 32;
}
INLINE vec rotate_bytes(vec x, unsigned count) { return rotl(x, 8 * count); }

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
