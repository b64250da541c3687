/* Keccak-f (FIPS 202), on one state or on a vector of them. Define WLF_VECTOR_BYTES first for
 * vectors, and WLF_KECCAK_BITS as 400 for that width in place of 1600. */
#ifndef WLF_ENGINES_KECCAK_ROUNDS_H
#define WLF_ENGINES_KECCAK_ROUNDS_H

#include "core/bytes.h"
#include "engines/unroll.h"

#if WLF_KECCAK_BITS == 400
typedef uint16_t word;
enum { KECCAK_ROUNDS = 20 };
#else
typedef uint64_t word;
enum { KECCAK_ROUNDS = 24 };
#endif

#ifdef WLF_VECTOR_BYTES
typedef word vec __attribute__((vector_size(WLF_VECTOR_BYTES)));
#else
typedef word vec;
#endif

#include "engines/rotate.h"

/* Narrower lanes take the low bits of both tables. */
static const uint64_t keccak_iota[] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008};

/* clang-format off */
static const uint8_t keccak_rho[25] = {
     0,  1, 62, 28, 27,
    36, 44,  6, 55, 20,
     3, 10, 43, 25, 39,
    41, 45, 15, 21,  8,
    18,  2, 61, 56, 14,
};
/* clang-format on */

INLINE void keccak_parity(vec parity[5], const vec state[25]) {
  UNROLLED for (int x = 0; x < 5; x++) {
    parity[x] = state[x] ^ state[x + 5] ^ state[x + 10] ^ state[x + 15] ^ state[x + 20];
  }
}

/* One round, from one state into another. It writes the first `planes` of the five planes. The
 * columns' parity is kept up as it goes, so that the next round need not wait for it. */
INLINE void keccak_round(vec *restrict to, const vec *restrict from, vec parity[5], uint64_t iota,
                         int planes) {
  vec d[5], b[5];
  UNROLLED for (int x = 0; x < 5; x++) d[x] = parity[(x + 4) % 5] ^ rotl(parity[(x + 1) % 5], 1);
  UNROLLED for (int y = 0; y < planes; y++) {
    UNROLLED for (int x = 0; x < 5; x++) {
      int column = (x + 3 * y) % 5, source = column + 5 * x; /* pi, backwards */
      b[x] = rotl(from[source] ^ d[column], keccak_rho[source] % (8 * sizeof(word)));
    }
    UNROLLED for (int x = 0; x < 5; x++) {
      vec lane = (vec)(b[x] ^ (~b[(x + 1) % 5] & b[(x + 2) % 5]));
      if (x == 0 && y == 0) lane ^= (word)iota;
      to[x + 5 * y] = lane;
      parity[x] = y == 0 ? lane : parity[x] ^ lane;
    }
  }
}

/* The first `rounds` rounds, an even number. */
INLINE void keccak_rounds(vec state[25], int rounds) {
  vec other[25], parity[5];
  keccak_parity(parity, state);
  ROLLED for (int i = 0; i < rounds; i += 2) {
    keccak_round(other, state, parity, keccak_iota[i], 5);
    keccak_round(state, other, parity, keccak_iota[i + 1], 5);
  }
}

#endif
