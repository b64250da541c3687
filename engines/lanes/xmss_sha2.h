/* XMSS's kernel for lanes.c on SHA-256 and SHA-512, on vectors of any width.
 *
 * It does less than a general hash would. The first 8 rounds of F are constant. The PRFs of one
 * leaf share the rounds that read the top of the address, and a key shares all but the last with
 * its masks. A block of padding alone has a constant schedule. */
#include "core/xmss_hash.h"
#include "engines/lanes/sha2.h"

enum {
  ADRS_WORDS = WLF_ADRS_BYTES / sizeof(word),

  /* Where n is 32 or 64, the prefix and the key fill a block. At 24, the prefix is one word. */
  KEY_FILLS_BLOCK = WORDS == 8,
  DATA_AT = KEY_FILLS_BLOCK ? 0 : 1 + WORDS,
  PREFIX_ROUNDS = DATA_AT + 20 / sizeof(word),
  SHARED_ROUNDS = DATA_AT + ADRS_WORDS - 1,
};

typedef struct kernel {
  uint32_t layer;
  uint64_t tree;
  values pub_seed;
  values prf_key, keygen_key; /* from absorb_key() */
  word padding_wk[SHA2_ROUNDS];
} kernel;

typedef struct prefix {
  uint32_t type;
  numbers leaf;
  vec state[8]; /* a PRF after PREFIX_ROUNDS */
} prefix;

/* Does what can be done with a key before the data is known. */
INLINE void absorb_key(const kernel *k, wlf_function function, values *key) {
  (void)k;
  if (!KEY_FILLS_BLOCK) return;
  vec state[8], block[16] = {0};
  block[7] = splat(function);
  copy(block + 8, key->w, WORDS);
  initial_state(state);
  compress_from(state, state, block, 0);
  copy(key->w, state, WORDS);
}

/* What remains of a keyed hash after absorb_key(): a state, and one or two padded blocks. */
typedef struct message {
  vec state[8];
  vec w[32];
} message;

INLINE bool fits_one_block(int size) { return DATA_AT + size < 14; }

INLINE void compose(message *m, wlf_function function, const values *key, const vec *data,
                    int size) {
  UNROLLED for (int i = 0; i < 32; i++) m->w[i] = splat(0);
  if (KEY_FILLS_BLOCK) {
    copy(m->state, key->w, WORDS);
  } else {
    initial_state(m->state);
    m->w[0] = splat(function);
    copy(m->w + 1, key->w, WORDS);
  }
  copy(m->w + DATA_AT, data, size);
  m->w[DATA_AT + size] = splat((word)1 << (8 * sizeof(word) - 1));
  word bits = (word)((KEY_FILLS_BLOCK ? 16 : DATA_AT) + size) * 8 * sizeof(word);
  m->w[fits_one_block(size) ? 15 : 31] = splat(bits);
}

INLINE void finish(const kernel *k, message *m, int size, const vec working[8], int done,
                   values *out) {
  compress_from(m->state, working, m->w, done);
  if (DATA_AT + size > 16) {
    compress_from(m->state, m->state, m->w + 16, 0);
  } else if (!fits_one_block(size)) {
    vec state[8];
    copy(state, m->state, 8);
    compress_scheduled(state, k->padding_wk);
    copy(m->state, state, 8);
  }
  copy(out->w, m->state, WORDS);
}

INLINE void keyed(const kernel *k, wlf_function function, const values *key, const vec *data,
                  int size, values *out) {
  message m;
  compose(&m, function, key, data, size);
  finish(k, &m, size, m.state, 0, out);
}

INLINE void address(vec adrs[ADRS_WORDS], const kernel *k, uint32_t type, numbers leaf,
                    numbers major, numbers minor, uint32_t key_and_mask) {
  const vec fields[8] = {splat(k->layer), splat((uint32_t)(k->tree >> 32)), splat((uint32_t)k->tree),
                         splat(type),     WIDEN(leaf), WIDEN(major), WIDEN(minor), splat(key_and_mask)};
  UNROLLED for (int i = 0; i < ADRS_WORDS; i++) {
#if WLF_SHA2_BITS == 256
    adrs[i] = fields[i];
#else
    adrs[i] = fields[2 * i] << 32 | fields[2 * i + 1];
#endif
  }
}

INLINE void compose_prf(message *m, const kernel *k, const prefix *at, numbers major, numbers minor,
                        uint32_t key_and_mask) {
  vec adrs[ADRS_WORDS];
  address(adrs, k, at->type, at->leaf, major, minor, key_and_mask);
  compose(m, WLF_PRF, &k->prf_key, adrs, ADRS_WORDS);
}

INLINE void prfs(const kernel *k, const prefix *at, numbers major, numbers minor, uint32_t count,
                 values *restrict out) {
  message m;
  vec shared[8];
  compose_prf(&m, k, at, major, minor, 0);
  copy(shared, at->state, 8);
  early_rounds(shared, m.w, PREFIX_ROUNDS, SHARED_ROUNDS);
  __asm__("" : "+r"(count)); /* or GCC unrolls the loop, and the code outgrows the CPU's caches */
  ROLLED for (uint32_t i = 0; i < count; i++) {
    compose_prf(&m, k, at, major, minor, i);
    finish(k, &m, ADRS_WORDS, shared, SHARED_ROUNDS, &out[i]);
  }
}

static void kernel_init(kernel *k, wlf_context *ctx) {
  k->layer = ctx->layer;
  k->tree = ctx->tree;
  put_everywhere(&k->pub_seed, ctx->key->pub_seed);
  k->prf_key = k->pub_seed;
  for (int i = 0; i < WORDS && KEY_FILLS_BLOCK; i++) {
    k->prf_key.w[i] = splat(SHA2_STATE(wlf_xmss_prf_midstate(ctx))[i]);
  }

  /* Each family has one block of padding alone: H's and PRF_keygen's, or at n = 24 the PRF's. */
  word w[16] = {0};
  w[0] = KEY_FILLS_BLOCK ? (word)1 << (8 * sizeof(word) - 1) : 0;
  w[15] = (KEY_FILLS_BLOCK ? 32 : DATA_AT + ADRS_WORDS) * 8 * sizeof(word);
  schedule_block(k->padding_wk, w);
}

SHARED void kernel_unlock(kernel *k, wlf_context *ctx) {
  put_everywhere(&k->keygen_key, ctx->secret->sk_seed);
  absorb_key(k, WLF_PRF_KEYGEN, &k->keygen_key);
}

SHARED void prefix_init(const kernel *k, prefix *at, uint32_t type, numbers leaf) {
  message m;
  at->type = type;
  at->leaf = leaf;
  compose_prf(&m, k, at, leaf, leaf, 0);
  early_rounds(m.state, m.w, 0, PREFIX_ROUNDS);
  copy(at->state, m.state, 8);
}

SHARED void derive(const kernel *k, const prefix *at, numbers chain, values *out) {
  vec data[WORDS + ADRS_WORDS];
  copy(data, k->pub_seed.w, WORDS);
  address(data + WORDS, k, WLF_ADRS_OTS, at->leaf, chain, (numbers){0}, 0);
  keyed(k, WLF_PRF_KEYGEN, &k->keygen_key, data, WORDS + ADRS_WORDS, out);
}

#include "engines/lanes/xmss.h"
