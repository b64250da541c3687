/* Values for kernels that keep word i of every lane in one vector.
 * Needs the types `word` and `vec`, and LOAD_WORD and STORE_WORD. */
#ifndef WLF_ENGINES_LANES_TRANSPOSED_H
#define WLF_ENGINES_LANES_TRANSPOSED_H

#include "core/bytes.h"
#include "engines/unroll.h"

enum { LANES = sizeof(vec) / sizeof(word), WORDS = WLF_N / sizeof(word) };

typedef uint32_t numbers __attribute__((vector_size(4 * LANES)));

typedef struct values {
  vec w[WORDS];
} values;

#define WIDEN(x) __builtin_convertvector(x, vec)

INLINE vec splat(word x) { return (vec){0} + x; }

INLINE void put(values *v, size_t lane, const uint8_t *bytes) {
  UNROLLED for (size_t i = 0; i < WORDS; i++) v->w[i][lane] = LOAD_WORD(bytes + i * sizeof(word));
}

INLINE void get(const values *v, size_t lane, uint8_t *bytes) {
  UNROLLED for (size_t i = 0; i < WORDS; i++) STORE_WORD(bytes + i * sizeof(word), v->w[i][lane]);
}

INLINE void put_everywhere(values *v, const uint8_t *bytes) {
  UNROLLED for (size_t i = 0; i < WORDS; i++) v->w[i] = splat(LOAD_WORD(bytes + i * sizeof(word)));
}

INLINE void copy(vec *to, const vec *from, int count) {
  UNROLLED for (int i = 0; i < count; i++) to[i] = from[i];
}

#endif
