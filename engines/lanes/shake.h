/* SHAKE in each lane of a vector, for any scheme's kernel. WLF_RATE is the rate in bytes.
 *
 * One of Keccak's words, in every lane, takes SLICES vectors in a row. A kernel may XOR vectors,
 * but reaches their bits only through the functions here. Counts are of vectors. */
#ifdef WLF_SLICED
#include "engines/lanes/keccak_sliced.h"
#else
#include "engines/lanes/keccak_whole.h"
#endif

enum { RATE = WLF_RATE / 8 * SLICES, STATE = 25 * SLICES };

/* XORs words into a message at any byte offset. */
INLINE void place(vec *message, int offset, const vec *words, int count) {
  vec *to = message + offset / 8 * SLICES;
  unsigned shift = (unsigned)offset % 8 * 8;
  UNROLLED for (int i = 0; i < count; i++) {
    if (shift == 0) {
      to[i] ^= words[i];
    } else {
      vec turned = rotate_bytes(words[i], shift / 8), stays = slice_of(~(word)0 << shift, i % SLICES);
      to[i] ^= turned & stays;
      to[i + SLICES] ^= turned & ~stays;
    }
  }
}

/* XORs the same little-endian bytes into every lane. They must lie within one word. */
INLINE void place_bytes(vec *message, int offset, word bytes) {
  UNROLLED for (int j = 0; j < SLICES; j++) {
    message[offset / 8 * SLICES + j] ^= slice_of(bytes << offset % 8 * 8, j);
  }
}

/* XORs two numbers into one word of each lane, each of them big-endian. */
INLINE void place_numbers(vec *message, int offset, numbers a, numbers b) {
  vec both[SLICES];
  from_halves(both, a << 24 | (a & 0xff00) << 8 | (a >> 8 & 0xff00) | a >> 24,
              b << 24 | (b & 0xff00) << 8 | (b >> 8 & 0xff00) | b >> 24);
  place(message, offset, both, SLICES);
}

INLINE void clear(vec *to, int count) {
  UNROLLED for (int i = 0; i < count; i++) to[i] = (vec){0};
}

INLINE void first_block(vec state[STATE], const vec *message) {
  copy(state, message, RATE);
  clear(state + RATE, STATE - RATE);
}
