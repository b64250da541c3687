/* XMSS's kernel for lanes.c on SHAKE, on vectors of any width.
 *
 * At n = 64 the PRF's first block is the same throughout a tree, and is absorbed once. */
#include "core/xmss_kernel.h"
#include "engines/lanes/shake.h"

enum {
  ADRS_WORDS = WLF_ADRS_BYTES / sizeof(word) * SLICES,
  PADDING = WLF_N == 24 ? 4 : WLF_N,
  PRF_CACHED = PADDING + WLF_N + WLF_ADRS_BYTES >= WLF_RATE,
};

typedef struct kernel {
  word layer_and_tree, tree; /* the first 12 bytes of every address */
  values pub_seed, sk_seed;
  vec prf_state[PRF_CACHED ? STATE : 1];
} kernel;

typedef struct prefix {
  uint32_t type;
  numbers leaf;
} prefix;

/* Pads toByte(function) || key || data. Returns the number of blocks: one or two. */
INLINE int compose(vec message[2 * RATE], wlf_function function, const values *key, const vec *data,
                   int size) {
  int length = PADDING + WLF_N + 8 * size / SLICES, blocks = length / WLF_RATE + 1;
  clear(message, 2 * RATE);
  place_bytes(message, PADDING - 1, function);
  place(message, PADDING, key->w, WORDS);
  place(message, PADDING + WLF_N, data, size);
  place_bytes(message, length, 0x1f);
  place_bytes(message, blocks * WLF_RATE - 1, 0x80);
  return blocks;
}

INLINE void keyed(const kernel *k, wlf_function function, const values *key, const vec *data,
                  int size, values *out) {
  vec message[2 * RATE], state[STATE];
  int blocks = compose(message, function, key, data, size);
  if (PRF_CACHED && function == WLF_PRF) {
    copy(state, k->prf_state, WLF_COUNT(k->prf_state));
  } else {
    first_block(state, message);
    if (blocks == 2) permute(state, KECCAK_ROUNDS);
  }
  if (blocks == 2) place(state, 0, message + RATE, RATE);
  squeeze(state, out);
}

INLINE void address(vec adrs[ADRS_WORDS], const kernel *k, uint32_t type, numbers leaf,
                    numbers major, numbers minor) {
  clear(adrs, ADRS_WORDS);
  place_bytes(adrs, 0, k->layer_and_tree);
  place_bytes(adrs, 8, k->tree | (word)type << 56);
  place_numbers(adrs, 16, leaf, major);
  place_numbers(adrs, WLF_ADRS_MINOR, minor, (numbers){0});
}

SHARED void prfs(const kernel *k, const prefix *at, numbers major, numbers minor, uint32_t count,
                 values *out) {
  vec adrs[ADRS_WORDS];
  address(adrs, k, at->type, at->leaf, major, minor);
  ROLLED for (uint32_t i = 0; i < count; i++) {
    keyed(k, WLF_PRF, &k->pub_seed, adrs, ADRS_WORDS, &out[i]);
    place_bytes(adrs, WLF_ADRS_BYTES - 1, i ^ (i + 1)); /* the next keyAndMask */
  }
}

static void kernel_init(kernel *k, wlf_context *ctx) {
  k->layer_and_tree = __builtin_bswap64((word)ctx->layer << 32 | ctx->tree >> 32);
  k->tree = __builtin_bswap32((uint32_t)ctx->tree);
  put_everywhere(&k->pub_seed, ctx->key->pub_seed);
  if (PRF_CACHED) {
    vec adrs[ADRS_WORDS] = {0}, message[2 * RATE], state[STATE];
    place_bytes(adrs, 0, k->layer_and_tree);
    compose(message, WLF_PRF, &k->pub_seed, adrs, ADRS_WORDS);
    first_block(state, message);
    permute(state, KECCAK_ROUNDS);
    copy(k->prf_state, state, WLF_COUNT(k->prf_state));
  }
}

static void kernel_unlock(kernel *k, wlf_context *ctx) {
  put_everywhere(&k->sk_seed, ctx->secret->sk_seed);
}

static void prefix_init(const kernel *k, prefix *at, uint32_t type, numbers leaf) {
  (void)k;
  *at = (prefix){type, leaf};
}

SHARED void derive(const kernel *k, const prefix *at, numbers chain, values *out) {
  vec data[WORDS + ADRS_WORDS];
  copy(data, k->pub_seed.w, WORDS);
  address(data + WORDS, k, WLF_ADRS_OTS, at->leaf, chain, (numbers){0});
  keyed(k, WLF_PRF_KEYGEN, &k->sk_seed, data, WORDS + ADRS_WORDS, out);
}

INLINE void absorb_key(const kernel *k, wlf_function function, values *key) {
  (void)k, (void)function, (void)key;
}

#include "engines/lanes/xmss.h"
