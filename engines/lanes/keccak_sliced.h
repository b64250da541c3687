/* A layout for shake.h on AVX2, where rotating a whole word takes three operations. Here it takes
 * one, and a round has a third fewer.
 *
 * A word is cut into four slices, and bit z lies in slice z % 4, at position z / 4. A position is a
 * byte, whose bits belong to eight lanes. A slice is a vector, with the 16 positions of eight lanes
 * in each half. To rotate a word is then to rename its slices, and to rotate their bytes. */
#include <immintrin.h>

#include "engines/keccak_constants.h"
#include "engines/unroll.h"

enum { KECCAK_ROUNDS = 24, SLICES = 4, LANES = 16, WORDS = WLF_N / 8 * SLICES };

#define STACK_VECTORS 768

typedef uint64_t word;
typedef uint32_t numbers __attribute__((vector_size(4 * LANES)));
typedef __m256i vec;

typedef struct values {
  vec w[WORDS];
} values;

INLINE vec rotate_positions(vec x, unsigned n) {
  /* The instruction takes only a constant. */
#define BY(c) n % 16 == (c) ? _mm256_alignr_epi8(x, x, 16 - (c)):
#define BY_THREE(c) BY(c) BY(c + 1) BY(c + 2)
  return BY_THREE(1) BY_THREE(4) BY_THREE(7) BY_THREE(10) BY_THREE(13) x;
}

INLINE vec rotate_bytes(vec x, unsigned count) { return rotate_positions(x, 2 * count); }

/* Which bit each position of slice j stands for, within its byte of the word. */
INLINE vec bit_of_word(int j) { return _mm256_set1_epi16((short)(0x1001 << j)); }

INLINE vec bit_of_lane(size_t lane) {
  long long bits = (long long)(UINT64_C(0x0101010101010101) << lane % 8);
  return lane < 8 ? (vec){bits, bits, 0, 0} : (vec){0, 0, bits, bits};
}

/* Slice j of the same word in every lane. */
INLINE vec slice_of(word x, int j) {
  vec bytes = _mm256_set1_epi64x((long long)x);
  return _mm256_cmpeq_epi8(_mm256_unpacklo_epi8(bytes, bytes) & bit_of_word(j), bit_of_word(j));
}

INLINE void put_word(vec to[SLICES], size_t lane, word x) {
  UNROLLED for (int j = 0; j < SLICES; j++) to[j] ^= (to[j] ^ slice_of(x, j)) & bit_of_lane(lane);
}

INLINE word get_word(const vec from[SLICES], size_t lane) {
  vec bits = {0};
  UNROLLED for (int j = 0; j < SLICES; j++) {
    bits |= ~_mm256_cmpeq_epi8(from[j] & bit_of_lane(lane), (vec){0}) & bit_of_word(j);
  }
  bits = (bits | _mm256_srli_epi16(bits, 8)) & _mm256_set1_epi16(0xff);
  bits = _mm256_packus_epi16(bits, bits);
  return (word)(bits[0] | bits[2]);
}

SHARED void put(values *v, size_t lane, const uint8_t *bytes) {
  for (int i = 0; i < WORDS; i += SLICES, bytes += 8) put_word(&v->w[i], lane, wlf_load_le64(bytes));
}

SHARED void get(const values *v, size_t lane, uint8_t *bytes) {
  for (int i = 0; i < WORDS; i += SLICES, bytes += 8) wlf_store_le64(bytes, get_word(&v->w[i], lane));
}

INLINE void put_everywhere(values *v, const uint8_t *bytes) {
  for (int i = 0; i < WORDS; i++) v->w[i] = slice_of(wlf_load_le64(bytes + i / SLICES * 8), i % SLICES);
}

INLINE void copy(vec *to, const vec *from, int count) {
  UNROLLED for (int i = 0; i < count; i++) to[i] = from[i];
}

SHARED void from_halves(vec to[restrict SLICES], numbers low, numbers high) {
  UNROLLED for (int j = 0; j < SLICES; j++) to[j] = (vec){0};
  UNROLLED for (size_t lane = 0; lane < LANES; lane++) {
    word x = (word)high[lane] << 32 | low[lane];
    UNROLLED for (int j = 0; j < SLICES; j++) to[j] |= slice_of(x, j) & bit_of_lane(lane);
  }
}

/* A state, and what theta adds to each of its columns. */
typedef struct sponge {
  struct {
    vec a[25], d[5];
  } slices[SLICES];
} sponge;

INLINE void theta(sponge *s, int j, vec parity[SLICES][5]) {
  UNROLLED for (int x = 0; x < 5; x++) {
    vec below = parity[(j + SLICES - 1) % SLICES][(x + 1) % 5];
    s->slices[j].d[x] = parity[j][(x + 4) % 5] ^ rotate_positions(below, j == 0);
  }
}

/* keccak_round of keccak_rounds.h, a slice at a time. */
INLINE void sliced_round(sponge *to, const sponge *from, word iota, int planes) {
  vec b[5], parity[SLICES][5] = {0};
  UNROLLED for (int j = 0; j < SLICES; j++) {
    UNROLLED for (int y = 0; y < planes; y++) {
      UNROLLED for (int x = 0; x < 5; x++) {
        int column = (x + 3 * y) % 5, source = column + 5 * x; /* pi, backwards */
        unsigned rho = keccak_rho[source], i = ((unsigned)j - rho) % SLICES;
        b[x] = from->slices[i].a[source] ^ from->slices[i].d[column];
        b[x] = rotate_positions(b[x], (i + rho) / SLICES);
      }
      UNROLLED for (int x = 0; x < 5; x++) {
        vec bits = b[x] ^ (~b[(x + 1) % 5] & b[(x + 2) % 5]);
        if (x == 0 && y == 0) bits ^= slice_of(iota, j);
        to->slices[j].a[x + 5 * y] = bits;
        parity[j][x] ^= bits;
      }
      __asm__("" : "+r"(from)); /* or the compiler spills what it has loaded, to use it again */
    }
    if (j > 0 && planes == 5) theta(to, j, parity);
  }
  if (planes == 5) theta(to, 0, parity);
}

/* Runs the first `rounds` rounds, which end in s[rounds % 2]. */
SHARED void sliced_rounds(sponge s[restrict 2], const vec *state, int rounds) {
  vec parity[SLICES][5] = {0};
  UNROLLED for (int j = 0; j < SLICES; j++) {
    UNROLLED for (int i = 0; i < 25; i++) parity[j][i % 5] ^= s->slices[j].a[i] = state[i * SLICES + j];
    if (j > 0) theta(s, j, parity);
  }
  theta(s, 0, parity);
  ROLLED for (int i = 0; i < rounds; i++) sliced_round(&s[~i & 1], &s[i & 1], keccak_iota[i], 5);
}

INLINE void read_words(vec *to, const sponge *s, int count) {
  for (int i = 0; i < count; i++) to[i] = s->slices[i % SLICES].a[i / SLICES];
}

SHARED void permute(vec state[25 * SLICES], int rounds) {
  _Alignas(64) sponge s[2];
  sliced_rounds(s, state, rounds);
  read_words(state, &s[rounds % 2], 25 * SLICES);
}

/* The last round computes only the planes that are output. */
SHARED void squeeze(vec state[25 * SLICES], values *out) {
  _Alignas(64) sponge s[2];
  sliced_rounds(s, state, KECCAK_ROUNDS - 1);
  sliced_round(&s[0], &s[1], keccak_iota[KECCAK_ROUNDS - 1], (WORDS / SLICES + 4) / 5);
  read_words(out->w, &s[0], WORDS);
}
