/* Keccak-f (FIPS 202), on one state or on a vector of them. Define WLF_VECTOR_BYTES first for
 * vectors, and WLF_KECCAK_BITS as 400 for that width in place of 1600.
 *
 * WLF_KECCAK_INTERLEAVED puts two states of 400 bits in words of 32, one in the even bits and one
 * in the odd. Rotating a word by 2n then rotates both its lanes by n. */
#ifndef WLF_ENGINES_KECCAK_ROUNDS_H
#define WLF_ENGINES_KECCAK_ROUNDS_H

#include "engines/keccak_constants.h"
#include "engines/unroll.h"

#ifdef WLF_KECCAK_INTERLEAVED
typedef uint32_t word;
enum { KECCAK_ROUNDS = 20, KECCAK_STRIDE = 2 };
#elif WLF_KECCAK_BITS == 400
typedef uint16_t word;
enum { KECCAK_ROUNDS = 20, KECCAK_STRIDE = 1 };
#else
typedef uint64_t word;
enum { KECCAK_ROUNDS = 24, KECCAK_STRIDE = 1 };
#endif

#ifdef WLF_VECTOR_BYTES
typedef word vec __attribute__((vector_size(WLF_VECTOR_BYTES)));
#else
typedef word vec;
#endif

#include "engines/rotate.h"

/* Arm's SHA-3 extension has an instruction for each of these two. Clang finds them by itself. */
#if WLF_VECTOR_BYTES == 16 && defined(__ARM_FEATURE_SHA3) && !defined(__clang__)
#include <arm_neon.h>
INLINE vec rotate_and_xor(vec a, vec b) { return (vec)vrax1q_u64(a, b); }
INLINE vec xor_and_rotate(vec a, vec b, unsigned n) {
  return __builtin_constant_p(n) ? (vec)vxarq_u64(a, b, (int)(-n % 64)) : rotl(a ^ b, n);
}
#else
INLINE vec rotate_and_xor(vec a, vec b) { return a ^ rotl(b, KECCAK_STRIDE); }
INLINE vec xor_and_rotate(vec a, vec b, unsigned n) { return rotl(a ^ b, n); }
#endif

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
  UNROLLED for (int x = 0; x < 5; x++) d[x] = rotate_and_xor(parity[(x + 4) % 5], parity[(x + 1) % 5]);
  UNROLLED for (int y = 0; y < planes; y++) {
    UNROLLED for (int x = 0; x < 5; x++) {
      int column = (x + 3 * y) % 5, source = column + 5 * x; /* pi, backwards */
      unsigned offset = KECCAK_STRIDE * (unsigned)keccak_rho[source] % (8 * sizeof(word));
      b[x] = xor_and_rotate(from[source], d[column], offset);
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
