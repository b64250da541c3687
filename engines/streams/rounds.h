/* SHA-256 on a CPU's instructions for it, for a few independent streams at once.
 *
 * One stream leaves the unit idle most of the time, waiting for its last result. Arrays hold
 * quarter q of stream s at [q * streams + s]. A block's quarters are its words in order; a state's
 * two are in the instructions' own order. WLF_PRIMITIVES is a header that supplies:
 *
 *   swap_bytes()   reverses the bytes of each word
 *   pick_bytes()   a vector's bytes by their indices, where 0xFF picks a zero
 *   to_state()     from (ABCD, EFGH) to that order, and to_words() back
 *   four_rounds()  on a state, given the schedule's words plus the rounds' constants
 *   next_words()   the schedule's next four words, from the last sixteen */
#ifndef WLF_ENGINES_STREAMS_ROUNDS_H
#define WLF_ENGINES_STREAMS_ROUNDS_H

#include "core/bytes.h"
#include "engines/sha2_constants.h"
#include "engines/unroll.h"

typedef uint32_t vec __attribute__((vector_size(16)));
typedef vec __attribute__((aligned(1), may_alias)) unaligned_vec;

#include WLF_PRIMITIVES

INLINE vec load_words(const uint32_t *words) { return *(const unaligned_vec *)words; }
INLINE vec load_bytes(const uint8_t *bytes) { return swap_bytes(*(const unaligned_vec *)bytes); }
INLINE vec round_constants(int quarter) { return load_words(wlf_sha256_k + 4 * quarter); }

INLINE void load_state(vec state[2], const uint32_t *from) {
  state[0] = load_words(from), state[1] = load_words(from + 4);
  to_state(&state[0], &state[1]);
}

#endif
