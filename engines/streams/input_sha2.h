/* The layout of lanes/input.h on a CPU's instructions for SHA-256. */
#include "engines/streams/sha256.h"

enum { BLOCK_BYTES = 64 };

typedef struct input {
  vec w[2 * BLOCK];
} input;

typedef struct hasher {
  vec state[WORDS], working[WORDS];
} hasher;

INLINE void input_clear(input *in) { clear(in->w, 2 * BLOCK); }

/* Takes the first `size` bytes of a quarter `shift` bytes on, which may be negative. Each word is
 * big-endian, so a quarter's byte i lies at i ^ 3. */
INLINE vec moved(vec quarter, int shift, int size) {
  typedef int8_t bytes __attribute__((vector_size(16)));
  const bytes position = {3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12};
  bytes from = position - (int8_t)shift;
  return shift == 0 && size == 16
             ? quarter
             : pick_bytes(quarter, (vec)((from ^ 3) | (from < 0) | (from >= (int8_t)size)));
}

INLINE void input_quarter(input *in, unsigned offset, int lane, vec quarter, int size) {
  vec *to = &in->w[offset / 16 * LANES] + lane;
  int shift = (int)(offset % 16);
  to[0] |= moved(quarter, shift, size);
  if (shift + size > 16) to[LANES] |= moved(quarter, shift - 16, size);
}

INLINE void input_value(input *in, unsigned offset, const values *value, unsigned size) {
  UNROLLED for (int i = 0; i < LANES; i++) {
    input_quarter(in, offset, i, value->w[i], (int)WLF_MIN(size, 16));
    if (size > 16) input_quarter(in, offset + 16, i, value->w[LANES + i], (int)size - 16);
  }
}

INLINE void input_numbers(input *in, unsigned offset, numbers a, numbers b) {
  UNROLLED for (int i = 0; i < LANES; i++) input_quarter(in, offset, i, (vec){a[i], b[i]}, offset % 16 ? 8 : 16);
}

INLINE bool input_pad(input *in, unsigned size, unsigned length) {
  bool overflows = size >= 56;
  place_word(in->w, (int)size / 4, UINT32_C(0x80000000) >> size % 4 * 8);
  place_word(in->w, overflows ? 31 : 15, 8 * length);
  return overflows;
}

INLINE void hash_start(hasher *h) { initial_state(h->state); }

INLINE void hash_resume(hasher *h, const wlf_hash_state *midstate) {
  spread_state(h->state, midstate->sha256);
}

SHARED void hash_block(hasher *h, input *in) {
  compress(h->state, h->state, in->w, 0);
  copy(in->w, in->w + BLOCK, BLOCK);
  clear(in->w + BLOCK, BLOCK);
}

INLINE void hash_ahead(hasher *h, const input *in, unsigned known) {
  copy(h->working, h->state, WORDS);
  early_rounds(h->working, in->w, 0, (int)known / 16);
}

INLINE void hash_last(const hasher *h, const input *in, unsigned known, values *out) {
  vec state[WORDS];
  copy(state, h->state, WORDS);
  compress(state, known > 0 ? h->working : h->state, in->w, (int)known / 16);
  output(out, state);
}
