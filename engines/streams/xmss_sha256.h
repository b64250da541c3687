/* XMSS's kernel for lanes.c on SHA-256 with n = 32 on a CPU's instructions. A lane is a stream. */
#include "core/xmss_hash.h"
#include "engines/streams/rounds.h"

enum { LANES = MAX_STREAMS, WORDS = 2 * LANES };

typedef uint32_t numbers __attribute__((vector_size(4 * LANES)));

typedef struct values {
  vec w[WORDS];
} values;

/* A state, and its working variables some way into a block that starts the same in every lane. */
typedef struct head_start {
  vec state[2], working[2];
} head_start;

typedef struct kernel {
  uint32_t layer;
  uint64_t tree;
  vec pub_seed[2], prf_state[2];
  head_start zeroes;  /* after the first 4 words of F's or H's prefix */
  vec f_working[2];   /* after all 8 of F's */
  head_start keygen;  /* after toByte(4) || SK_SEED || PUB_SEED */
  vec padding_wk[16]; /* the third block of H and PRF_keygen */
} kernel;

typedef struct prefix {
  vec top; /* words 0 to 3 of the address */
  numbers leaf;
  vec working[2];
} prefix;

INLINE vec words(uint32_t a, uint32_t b, uint32_t c, uint32_t d) { return (vec){a, b, c, d}; }

INLINE void put(values *v, size_t lane, const uint8_t *bytes) {
  v->w[lane] = load_bytes(bytes);
  v->w[LANES + lane] = load_bytes(bytes + 16);
}

INLINE void get(const values *v, size_t lane, uint8_t *bytes) {
  store_bytes(bytes, v->w[lane]);
  store_bytes(bytes + 16, v->w[LANES + lane]);
}

/* Gives every lane the same two quarters. */
INLINE void spread(vec *to, vec first, vec second) {
  UNROLLED for (int i = 0; i < LANES; i++) to[i] = first, to[LANES + i] = second;
}

/* The last two quarters of a 96-byte message. */
INLINE void pad(vec *block) {
  spread(block + WORDS, words(0x80000000, 0, 0, 0), words(0, 0, 0, 96 * 8));
}

INLINE void output(values *out, vec *state) {
  UNROLLED for (int i = 0; i < LANES; i++) to_words(&state[i], &state[LANES + i]);
  UNROLLED for (int i = 0; i < WORDS; i++) out->w[i] = state[i];
}

INLINE void compress_padding(const kernel *k, vec *state) {
  vec s[WORDS];
  UNROLLED for (int i = 0; i < WORDS; i++) s[i] = state[i];
  UNROLLED for (int q = 0; q < 16; q++) {
    UNROLLED for (int i = 0; i < LANES; i++) four_rounds(&s[i], &s[LANES + i], k->padding_wk[q]);
  }
  UNROLLED for (int i = 0; i < WORDS; i++) state[i] += s[i];
}

INLINE void run_quarter(vec to[2], const vec from[2], int q, vec w) {
  to[0] = from[0], to[1] = from[1];
  four_rounds(&to[0], &to[1], w + load_words(wlf_sha256_k + 4 * q));
}

static void kernel_init(kernel *k, wlf_context *ctx) {
  static const uint32_t iv[] = WLF_SHA256_IV;
  const vec zero = {0};
  k->layer = ctx->layer;
  k->tree = ctx->tree;
  k->pub_seed[0] = load_bytes(ctx->key->pub_seed);
  k->pub_seed[1] = load_bytes(ctx->key->pub_seed + 16);
  load_state(k->prf_state, wlf_xmss_prf_midstate(ctx)->sha256);
  load_state(k->zeroes.state, iv);
  run_quarter(k->zeroes.working, k->zeroes.state, 0, zero);
  run_quarter(k->f_working, k->zeroes.working, 1, zero);

  vec w[20] = {words(0x80000000, 0, 0, 0), zero, zero, words(0, 0, 0, 128 * 8)};
  for (int q = 0; q < 16; q++) {
    k->padding_wk[q] = w[q] + load_words(wlf_sha256_k + 4 * q);
    w[q + 4] = next_words(w[q], w[q + 1], w[q + 2], w[q + 3]);
  }
}

SHARED void kernel_unlock(kernel *k, wlf_context *ctx) {
  const uint8_t *seed = ctx->secret->sk_seed;
  vec block[4] = {(vec){0}, words(0, 0, 0, WLF_PRF_KEYGEN), load_bytes(seed),
                  load_bytes(seed + 16)};
  k->keygen = k->zeroes;
  compress_from(k->keygen.state, block, 1, k->zeroes.working, 1);
  run_quarter(k->keygen.working, k->keygen.state, 0, k->pub_seed[0]);
  run_quarter(k->keygen.working, k->keygen.working, 1, k->pub_seed[1]);
}

INLINE vec address_top(const kernel *k, uint32_t type) {
  return words(k->layer, (uint32_t)(k->tree >> 32), (uint32_t)k->tree, type);
}

static void prefix_init(const kernel *k, prefix *at, uint32_t type, numbers leaf) {
  at->top = address_top(k, type);
  at->leaf = leaf;
  run_quarter(at->working, k->prf_state, 0, at->top);
}

SHARED void derive(const kernel *k, numbers leaf, numbers chain, values *out) {
  vec state[WORDS], block[2 * WORDS];
  spread(state, k->keygen.state[0], k->keygen.state[1]);
  spread(block, k->pub_seed[0], k->pub_seed[1]);
  UNROLLED for (int i = 0; i < LANES; i++) {
    block[2 * LANES + i] = address_top(k, WLF_ADRS_OTS);
    block[3 * LANES + i] = words(leaf[i], chain[i], 0, 0);
  }
  compress_from(state, block, LANES, k->keygen.working, 2);
  compress_padding(k, state);
  output(out, state);
}

INLINE void prfs(const kernel *k, const prefix *at, numbers major, numbers minor, uint32_t count,
                 values *out) {
  ROLLED for (uint32_t key_and_mask = 0; key_and_mask < count; key_and_mask++) {
    vec state[WORDS], block[2 * WORDS];
    spread(state, k->prf_state[0], k->prf_state[1]);
    UNROLLED for (int i = 0; i < LANES; i++) {
      block[i] = at->top;
      block[LANES + i] = words(at->leaf[i], major[i], minor[i], key_and_mask);
    }
    pad(block);
    compress_from(state, block, LANES, at->working, 1);
    output(&out[key_and_mask], state);
  }
}

/* Turns a key into the state after its block. */
INLINE void absorb_key(const kernel *k, wlf_function function, values *key) {
  vec block[2 * WORDS];
  spread(block, (vec){0}, words(0, 0, 0, function));
  UNROLLED for (int i = 0; i < WORDS; i++) block[WORDS + i] = key->w[i];
  spread(key->w, k->zeroes.state[0], k->zeroes.state[1]);
  bool f = function == WLF_F;
  compress_from(key->w, block, LANES, f ? k->f_working : k->zeroes.working, f ? 2 : 1);
}

INLINE void keyed(const kernel *k, wlf_function function, const values *key, const vec *data,
                  int size, values *out) {
  values state = *key;
  vec block[2 * WORDS];
  UNROLLED for (int i = 0; i < size; i++) block[i] = data[i];
  if (function == WLF_F) pad(block);
  compress_from(state.w, block, LANES, state.w, 0);
  if (function == WLF_H) compress_padding(k, state.w);
  output(out, state.w);
}

#include "engines/lanes/xmss.h"
