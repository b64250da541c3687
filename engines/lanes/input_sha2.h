/* The layout of input.h for SHA-256 and SHA-512, on vectors of any width. */
#include "engines/lanes/sha2.h"

enum { WORD_BYTES = sizeof(word), BLOCK_BYTES = 16 * WORD_BYTES };

typedef struct input {
  vec w[32];
} input;

typedef struct hasher {
  vec state[8], working[8];
} hasher;

INLINE void input_clear(input *in) {
  UNROLLED for (int i = 0; i < 32; i++) in->w[i] = splat(0);
}

INLINE void input_word(input *in, unsigned offset, vec x) {
  unsigned shift = offset % WORD_BYTES * 8;
  in->w[offset / WORD_BYTES] |= x >> shift;
  if (shift > 0) in->w[offset / WORD_BYTES + 1] |= x << (8 * WORD_BYTES - shift);
}

INLINE void input_value(input *in, unsigned offset, const values *value, unsigned size) {
  UNROLLED for (unsigned i = 0; i < size / WORD_BYTES; i++) {
    input_word(in, offset + i * WORD_BYTES, value->w[i]);
  }
}

INLINE void input_numbers(input *in, unsigned offset, numbers a, numbers b) {
  input_word(in, offset, WIDEN(a) << (8 * WORD_BYTES - 32));
  input_word(in, offset + 4, WIDEN(b) << (8 * WORD_BYTES - 32));
}

INLINE bool input_pad(input *in, unsigned size, unsigned length) {
  bool overflows = size >= 14 * WORD_BYTES;
  in->w[size / WORD_BYTES] |= (word)0x80 << (WORD_BYTES - 1 - size % WORD_BYTES) * 8;
  in->w[overflows ? 31 : 15] = splat(8 * length);
  return overflows;
}

INLINE void hash_start(hasher *h) { initial_state(h->state); }

INLINE void hash_resume(hasher *h, const wlf_hash_state *midstate) {
  UNROLLED for (int i = 0; i < 8; i++) h->state[i] = splat(SHA2_STATE(midstate)[i]);
}

SHARED void hash_block(hasher *h, input *in) {
  compress_from(h->state, h->state, in->w, 0);
  UNROLLED for (int i = 0; i < 16; i++) in->w[i] = in->w[16 + i], in->w[16 + i] = splat(0);
}

INLINE void hash_ahead(hasher *h, const input *in, unsigned known) {
  copy(h->working, h->state, 8);
  early_rounds(h->working, in->w, 0, (int)(known / WORD_BYTES));
}

INLINE void hash_last(const hasher *h, const input *in, unsigned known, values *out) {
  vec state[8];
  copy(state, h->state, 8);
  compress_from(state, known > 0 ? h->working : h->state, in->w, (int)(known / WORD_BYTES));
  copy(out->w, state, WORDS);
}
