/* XMSS's kernel for lanes.c on a CPU's instructions for SHA-256. It skips the same rounds as the
 * one for vectors, lanes/xmss_sha2.h, but four at a time. Sizes and offsets are in words. */
#include "core/xmss_hash.h"
#include "engines/streams/sha256.h"

enum {
  N = WLF_N / 4,
  ADRS_WORDS = WLF_ADRS_BYTES / 4,

  /* Where n is 32, the prefix and the key fill a block. At 24, the prefix is one word. */
  KEY_FILLS_BLOCK = N == 8,
  DATA_AT = KEY_FILLS_BLOCK ? 0 : 1 + N,
  PREFIX_QUARTERS = (DATA_AT + 5) / 4,
};

typedef struct kernel {
  vec layer_and_tree; /* the first three words of every address */
  values pub_seed;
  values prf_key, keygen_key; /* from absorb_key() */
  vec after_zeros[2][WORDS];  /* a key's block after its first quarter, and F's after its second */
  vec padding_wk[16];
} kernel;

typedef struct prefix {
  uint32_t type;
  numbers leaf;
  vec state[WORDS]; /* a PRF after PREFIX_QUARTERS */
} prefix;

/* Does what can be done with a key before the data is known. */
INLINE void absorb_key(const kernel *k, wlf_function function, values *key) {
  if (!KEY_FILLS_BLOCK) return;
  vec block[BLOCK];
  clear(block, BLOCK);
  place_word(block, 7, function);
  place(block, 8, key->w, N);
  initial_state(key->w);
  compress(key->w, k->after_zeros[function == WLF_F], block, 1 + (function == WLF_F));
}

/* What remains of a keyed hash after absorb_key(): a state, and one or two padded blocks. */
typedef struct message {
  vec state[WORDS];
  vec w[2 * BLOCK];
} message;

INLINE bool fits_one_block(int size) { return DATA_AT + size < 14; }

/* Leaves room for `size` words of data. */
INLINE void compose(message *m, wlf_function function, const values *key, int size) {
  clear(m->w, 2 * BLOCK);
  if (KEY_FILLS_BLOCK) {
    copy(m->state, key->w, WORDS);
  } else {
    initial_state(m->state);
    place_word(m->w, 0, function);
    place(m->w, 1, key->w, N);
  }
  place_word(m->w, DATA_AT + size, 0x80000000);
  place_word(m->w, fits_one_block(size) ? 15 : 31,
             32 * (uint32_t)(KEY_FILLS_BLOCK ? 16 + size : DATA_AT + size));
}

INLINE void finish(const kernel *k, message *m, int size, const vec working[WORDS], int done,
                   values *out) {
  compress(m->state, working, m->w, done);
  if (DATA_AT + size > 16) {
    compress(m->state, m->state, m->w + BLOCK, 0);
  } else if (!fits_one_block(size)) {
    vec state[WORDS];
    copy(state, m->state, WORDS);
    compress_scheduled(state, k->padding_wk);
    copy(m->state, state, WORDS);
  }
  output(out, m->state);
}

INLINE void keyed(const kernel *k, wlf_function function, const values *key, const vec *data,
                  int size, values *out) {
  message m;
  compose(&m, function, key, size / WORDS * N);
  UNROLLED for (int i = 0; i < size / WORDS; i++) place(m.w, DATA_AT + i * N, data + i * WORDS, N);
  finish(k, &m, size / WORDS * N, m.state, 0, out);
}

INLINE void place_address(vec *to, int at, const kernel *k, uint32_t type, numbers leaf,
                          numbers major, numbers minor, uint32_t key_and_mask) {
  vec adrs[WORDS];
  UNROLLED for (int i = 0; i < LANES; i++) {
    adrs[i] = k->layer_and_tree | (vec){0, 0, 0, type};
    adrs[LANES + i] = (vec){leaf[i], major[i], minor[i], 0} | (vec){0, 0, 0, key_and_mask};
  }
  place(to, at, adrs, ADRS_WORDS);
}

INLINE void compose_prf(message *m, const kernel *k, const prefix *at, numbers major, numbers minor,
                        uint32_t key_and_mask) {
  compose(m, WLF_PRF, &k->prf_key, ADRS_WORDS);
  place_address(m->w, DATA_AT, k, at->type, at->leaf, major, minor, key_and_mask);
}

/* At n = 32, keyAndMask ends a quarter. That quarter runs once, since the last round only adds its
 * word to the variables a and e. */
INLINE void prfs(const kernel *k, const prefix *at, numbers major, numbers minor, uint32_t count,
                 values *restrict out) {
  enum { SHARED_QUARTERS = PREFIX_QUARTERS + KEY_FILLS_BLOCK };
  message m;
  vec shared[WORDS], a_and_e[2] = {{KEY_FILLS_BLOCK}, {KEY_FILLS_BLOCK}};
  to_state(&a_and_e[0], &a_and_e[1]);
  compose_prf(&m, k, at, major, minor, 0);
  copy(shared, at->state, WORDS);
  early_rounds(shared, m.w, PREFIX_QUARTERS, SHARED_QUARTERS);
  UNROLLED for (uint32_t i = 0; i < count; i++) {
    compose_prf(&m, k, at, major, minor, i);
    finish(k, &m, ADRS_WORDS, shared, SHARED_QUARTERS, &out[i]);
    UNROLLED for (int j = 0; j < WORDS; j++) shared[j] += a_and_e[j / LANES];
  }
}

static void kernel_init(kernel *k, wlf_context *ctx) {
  k->layer_and_tree = (vec){ctx->layer, (uint32_t)(ctx->tree >> 32), (uint32_t)ctx->tree, 0};
  put_everywhere(&k->pub_seed, ctx->key->pub_seed);
  k->prf_key = k->pub_seed;
  if (KEY_FILLS_BLOCK) spread_state(k->prf_key.w, wlf_xmss_prf_midstate(ctx)->sha256);

  const vec zeros[BLOCK] = {0};
  for (int i = 0; i < 2; i++) {
    initial_state(k->after_zeros[i]);
    early_rounds(k->after_zeros[i], zeros, 0, 1 + i);
  }

  /* Each n has one block of padding alone: H's and PRF_keygen's, or at n = 24 the PRF's. */
  vec w[4] = {{KEY_FILLS_BLOCK ? 0x80000000 : 0}};
  w[3][3] = 32 * (KEY_FILLS_BLOCK ? 32 : DATA_AT + ADRS_WORDS);
  schedule_block(k->padding_wk, w);
}

SHARED void kernel_unlock(kernel *k, wlf_context *ctx) {
  put_everywhere(&k->keygen_key, ctx->secret->sk_seed);
  absorb_key(k, WLF_PRF_KEYGEN, &k->keygen_key);
}

static void prefix_init(const kernel *k, prefix *at, uint32_t type, numbers leaf) {
  message m;
  at->type = type;
  at->leaf = leaf;
  compose_prf(&m, k, at, leaf, leaf, 0);
  early_rounds(m.state, m.w, 0, PREFIX_QUARTERS);
  copy(at->state, m.state, WORDS);
}

SHARED void derive(const kernel *k, const prefix *at, numbers chain, values *out) {
  message m;
  compose(&m, WLF_PRF_KEYGEN, &k->keygen_key, N + ADRS_WORDS);
  place(m.w, DATA_AT, k->pub_seed.w, N);
  place_address(m.w, DATA_AT + N, k, WLF_ADRS_OTS, at->leaf, chain, (numbers){0}, 0);
  finish(k, &m, N + ADRS_WORDS, m.state, 0, out);
}

#include "engines/lanes/xmss.h"
