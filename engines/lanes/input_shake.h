/* The layout of input.h for SHAKE, on vectors of any width. */
#include "engines/lanes/shake.h"

enum { BLOCK_BYTES = WLF_RATE };

typedef struct input {
  vec w[RATE + WORDS + SLICES]; /* no message goes further into a second block than one value */
} input;

typedef struct hasher {
  vec state[STATE];
} hasher;

INLINE void input_clear(input *in) { clear(in->w, WLF_COUNT(in->w)); }

INLINE void input_value(input *in, unsigned offset, const values *value, unsigned size) {
  place(in->w, (int)offset, value->w, (int)size / 8 * SLICES);
}

INLINE void input_numbers(input *in, unsigned offset, numbers a, numbers b) {
  place_numbers(in->w, (int)offset, a, b);
}

INLINE bool input_pad(input *in, unsigned size, unsigned length) {
  (void)length;
  place_bytes(in->w, (int)size, 0x1f);
  place_bytes(in->w, WLF_RATE - 1, 0x80);
  return false;
}

INLINE void hash_start(hasher *h) { clear(h->state, STATE); }

SHARED void hash_block(hasher *h, input *in) {
  enum { REST = WLF_COUNT(in->w) - RATE };
  place(h->state, 0, in->w, RATE);
  permute(h->state, KECCAK_ROUNDS);
  copy(in->w, in->w + RATE, REST);
  clear(in->w + REST, RATE);
}

INLINE void hash_ahead(hasher *h, const input *in, unsigned known) {
  (void)h, (void)in, (void)known;
}

/* Work ahead is only ever on a message's first block, whose state is zero. */
INLINE void hash_last(const hasher *h, const input *in, unsigned known, values *out) {
  vec state[STATE];
  first_block(state, in->w);
  if (known == 0) place(state, 0, h->state, STATE);
  squeeze(state, out);
}
