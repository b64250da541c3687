/* SHA-256 on a CPU's instructions as lanes, for any scheme's kernel. A lane is a stream. */
#include "core/hash_blocks.h"
#include "engines/streams/rounds.h"

/* With two or three lanes, the rounds would wait for the schedule. A value takes two quarters of
 * each lane, as a state does, whatever n is. */
enum { LANES = 4, WORDS = 2 * LANES, BLOCK = 4 * LANES };

typedef uint32_t numbers __attribute__((vector_size(16)));

typedef struct values {
  vec w[WORDS];
} values;

INLINE void put(values *v, size_t lane, const uint8_t *bytes) {
  vec quarters[2] = {0};
  __builtin_memcpy(quarters, bytes, WLF_N);
  v->w[lane] = swap_bytes(quarters[0]), v->w[LANES + lane] = swap_bytes(quarters[1]);
}

INLINE void get(const values *v, size_t lane, uint8_t *bytes) {
  const vec quarters[2] = {swap_bytes(v->w[lane]), swap_bytes(v->w[LANES + lane])};
  __builtin_memcpy(bytes, quarters, WLF_N);
}

INLINE void put_everywhere(values *v, const uint8_t *bytes) {
  UNROLLED for (size_t lane = 0; lane < LANES; lane++) put(v, lane, bytes);
}

INLINE void copy(vec *to, const vec *from, int count) {
  UNROLLED for (int i = 0; i < count; i++) to[i] = from[i];
}

INLINE void clear(vec *to, int count) {
  UNROLLED for (int i = 0; i < count; i++) to[i] = (vec){0};
}

INLINE void spread_state(vec state[WORDS], const uint32_t words[8]) {
  vec one[2];
  load_state(one, words);
  UNROLLED for (int i = 0; i < WORDS; i++) state[i] = one[i / LANES];
}

INLINE void initial_state(vec state[WORDS]) {
  const uint32_t iv[] = WLF_SHA256_IV;
  spread_state(state, iv);
}

INLINE void output(values *out, vec state[WORDS]) {
  UNROLLED for (int i = 0; i < LANES; i++) to_words(&state[i], &state[LANES + i]);
  copy(out->w, state, WORDS);
}

/* Writes the first `count` words of two quarters into a message of zeros, from its word `at` on. */
INLINE void place(vec *message, int at, const vec *quarters, int count) {
  UNROLLED for (int i = 0; i < WORDS; i++) {
    vec x = quarters[i], *to = &message[at / 4 * LANES + i];
    int here = count - i / LANES * 4;
    if (here == 2) x = (vec){x[0], x[1], 0, 0};
    if (at % 4 == 0) to[0] |= x;
    if (at % 4 == 1) to[0] |= (vec){0, x[0], x[1], x[2]}, to[LANES] |= (vec){x[3], 0, 0, 0};
    if (at % 4 == 2) to[0] |= (vec){0, 0, x[0], x[1]}, to[LANES] |= (vec){x[2], x[3], 0, 0};
    if (at % 4 == 3) to[0] |= (vec){0, 0, 0, x[0]}, to[LANES] |= (vec){x[1], x[2], x[3], 0};
  }
}

INLINE void place_word(vec *message, int at, uint32_t word) {
  vec quarter = {0};
  quarter[at % 4] = word;
  UNROLLED for (int i = 0; i < LANES; i++) message[at / 4 * LANES + i] |= quarter;
}

INLINE void early_rounds(vec s[WORDS], const vec block[BLOCK], int first, int end) {
  UNROLLED for (int i = first * LANES; i < end * LANES; i++) {
    four_rounds(&s[i % LANES], &s[LANES + i % LANES], block[i] + round_constants(i / LANES));
  }
}

/* The rounds from a block's last quarter on. `w` starts with the block, and takes its schedule.
 * That stays in memory, and the loop stays rolled: the states fill x86's registers, and larger code
 * ran a third slower. */
SHARED void late_rounds(vec *restrict state, vec *restrict w) {
  vec s[WORDS], last[LANES];
  copy(s, state, WORDS);
  copy(last, w + 3 * LANES, LANES);
  ROLLED for (int q = 3; q < 15; q++, w += LANES) {
    UNROLLED for (int i = 0; i < LANES; i++) {
      four_rounds(&s[i], &s[LANES + i], last[i] + round_constants(q));
      w[BLOCK + i] = last[i] = next_words(w[i], w[LANES + i], w[2 * LANES + i], last[i]);
    }
    __asm__("" : : : "memory");
  }
  UNROLLED for (int i = 0; i < LANES; i++) {
    four_rounds(&s[i], &s[LANES + i], last[i] + round_constants(15));
  }
  copy(state, s, WORDS);
}

/* Compresses a block into `state`, given the working variables after `done` quarters of it. */
INLINE void compress(vec state[WORDS], const vec working[WORDS], const vec block[BLOCK], int done) {
  vec s[WORDS], late_s[WORDS], w[16 * LANES];
  copy(s, working, WORDS);
  copy(w, block, BLOCK);
  early_rounds(s, block, done, 3);
  copy(late_s, s, WORDS);
  late_rounds(late_s, w);
  UNROLLED for (int i = 0; i < WORDS; i++) state[i] += late_s[i];
}

/* Writes each quarter of a block's schedule, plus its rounds' constants. */
INLINE void schedule_block(vec schedule[16], vec w[4]) {
  UNROLLED for (int q = 0; q < 16; q++) {
    schedule[q] = w[q & 3] + round_constants(q);
    w[q & 3] = next_words(w[q & 3], w[(q + 1) & 3], w[(q + 2) & 3], w[(q + 3) & 3]);
  }
}

/* Compresses a block that is the same in every lane, given what schedule_block made of it. */
SHARED void compress_scheduled(vec state[WORDS], const vec schedule[16]) {
  vec s[WORDS];
  copy(s, state, WORDS);
  ROLLED for (int q = 0; q < 16; q++) {
    UNROLLED for (int i = 0; i < LANES; i++) four_rounds(&s[i], &s[LANES + i], schedule[q]);
  }
  UNROLLED for (int i = 0; i < WORDS; i++) state[i] += s[i];
}
