/* SLH-DSA's kernel for lanes.c, on any hash and any kind of vector. F, H and the PRF are each one
 * block. A set with both SHA-256 and SHA-512 takes two builds: the first has its chains and leaves,
 * and the second its nodes. */
#include "core/slh_dsa_hash.h"
#include "engines/lanes/input.h"

/* A leaf ends in SHA-512, whose frames lie deeper than those of a kernel on narrow vectors. */
#if WLF_SHA2_BITS == 256 && WLF_N > 16
#define STACK_VECTORS WLF_MAX(256, 8192 / sizeof(vec))
#endif

/* It needs the types above. */
#include "engines/lanes/rows.h"

#define NODES_NEED_NO_KEYS
#define LACKS_ROOTS
#if WLF_SHA2_BITS == 512
#define LACKS_CHAINS
#elif WLF_SHA2_BITS == 256 && WLF_N > 16
#define LACKS_NODES
#endif

/* What the address ends before, and how much of a block stays the same along a chain. */
#ifdef WLF_SHA2_BITS
enum { SEED_BLOCK = BLOCK_BYTES, VALUES_AT = WLF_SHORT_ADRS_BYTES, CHAIN_BYTES = 20 };
#else
enum { SEED_BLOCK = 0, VALUES_AT = WLF_N + WLF_LONG_ADRS_BYTES, CHAIN_BYTES = VALUES_AT - 4 };
#endif

typedef struct kernel {
  wlf_context *ctx;
  values head; /* the start of the address, which tells the tree */
  values pub_seed, sk_seed;
  hasher seeded;
} kernel;

typedef struct prefix {
  uint32_t type;
  numbers leaf;
} prefix;

static void kernel_init(kernel *k, wlf_context *ctx) {
  uint8_t adrs[WLF_LONG_ADRS_BYTES] = {0};
  wlf_slh_dsa_adrs(k->ctx = ctx, (wlf_tree_id){0, 0}, 0, 0, adrs);
  put_everywhere(&k->head, adrs);
#ifdef WLF_SHA2_BITS
  hash_resume(&k->seeded,
              wlf_slh_dsa_midstate(ctx, WLF_SHA2_BITS == 256 ? WLF_SHA256 : WLF_SHA512));
#else
  put_everywhere(&k->pub_seed, ctx->key->pub_seed);
  hash_start(&k->seeded);
#endif
}

SHARED void kernel_unlock(kernel *k, wlf_context *ctx) {
  put_everywhere(&k->sk_seed, ctx->secret->sk_seed);
}

/* In the short address, the last three numbers straddle words. The first two fit in 16 bits. */
INLINE void start_input(input *in, const kernel *k, prefix at, numbers major, numbers minor) {
  input_clear(in);
#ifdef WLF_SHA2_BITS
  input_value(in, 0, &k->head, 16);
  input_numbers(in, 8, (numbers){0} + (at.type << 16), at.leaf << 16);
  input_numbers(in, 16, major << 16 | minor >> 16, minor << 16);
#else
  input_value(in, 0, &k->pub_seed, WLF_N);
  input_value(in, WLF_N, &k->head, 16);
  input_numbers(in, WLF_N + 16, (numbers){0} + at.type, at.leaf);
  input_numbers(in, WLF_N + 24, major, minor);
#endif
}

#ifndef LACKS_CHAINS

INLINE void chain_prefix(const kernel *k, prefix *at, numbers leaf) {
  (void)k;
  *at = (prefix){WLF_WOTS_HASH, leaf};
}

/* With one step, this is any F, and on SK.seed the PRF. */
SHARED void advance(const kernel *restrict k, const prefix *restrict at, numbers major,
                    numbers minor, uint32_t steps, values *restrict value) {
  hasher ahead = k->seeded;
  input in;
  start_input(&in, k, *at, major, minor);
  hash_ahead(&ahead, &in, CHAIN_BYTES);
  for (uint32_t step = 0; step < steps; step++) {
    start_input(&in, k, *at, major, minor + step);
    input_value(&in, VALUES_AT, value, WLF_N);
    input_pad(&in, VALUES_AT + WLF_N, SEED_BLOCK + VALUES_AT + WLF_N);
    hash_last(&ahead, &in, CHAIN_BYTES, value);
  }
}

INLINE void derive(const kernel *k, const prefix *at, numbers chain, values *out) {
  *out = k->sk_seed;
  advance(k, &(prefix){WLF_WOTS_PRF, at->leaf}, chain, (numbers){0}, 1, out);
}

static void fors_leaves(wlf_context *ctx, wlf_tree_id id, uint32_t first, size_t count,
                        uint8_t *out) {
  const numbers none = {0};
  kernel k;
  kernel_init(&k, ctx);
  kernel_unlock(&k, ctx);
  for (uint32_t done = 0; done < count; done += LANES) {
    values row = k.sk_seed;
    advance(&k, &(prefix){WLF_FORS_PRF, none + id.leaf}, none, counting_from(first + done), 1,
            &row);
    advance(&k, &(prefix){WLF_FORS_TREE, none + id.leaf}, none, counting_from(first + done), 1,
            &row);
    get_row(&row, count - done, out + (size_t)done * WLF_N);
  }
  wlf_wipe(&k, sizeof k);
  scrub();
}

static const wlf_slh_dsa_kernel own_levels = {fors_leaves};
#define OWN_LEVELS own_levels

#endif

#ifndef LACKS_NODES

typedef struct node_keys {
  prefix at;
  numbers height, index;
} node_keys;

INLINE void node_prefix(const kernel *k, prefix *at, wlf_tree_id tree) {
  (void)k;
  *at = (prefix){tree.type, (numbers){0} + tree.leaf};
}

INLINE void node_prepare(const kernel *k, const prefix *at, numbers height, numbers index,
                         node_keys *keys) {
  (void)k;
  *keys = (node_keys){*at, height + 1, index};
}

SHARED void node_hash(const kernel *k, const node_keys *keys, const values *left,
                      const values *right, values *parent) {
  hasher ahead = k->seeded;
  input in;
  start_input(&in, k, keys->at, keys->height, keys->index);
  input_value(&in, VALUES_AT, left, WLF_N);
  input_value(&in, VALUES_AT + WLF_N, right, WLF_N);
  input_pad(&in, VALUES_AT + 2 * WLF_N, SEED_BLOCK + VALUES_AT + 2 * WLF_N);
  hash_ahead(&ahead, &in, CHAIN_BYTES);
  hash_last(&ahead, &in, CHAIN_BYTES, parent);
}

#endif

/* T on the ends of a leaf's chains. */
#ifdef LACKS_NODES

/* That is SHA-512, so each lane goes its own way. */
typedef struct compressor {
  wlf_hash_stream ends[LANES];
} compressor;

static void compress_begin(const kernel *k, compressor *c, numbers leaf) {
  for (size_t lane = 0; lane < LANES; lane++) {
    wlf_slh_dsa_begin(k->ctx, &c->ends[lane], (wlf_tree_id){WLF_WOTS_PK, leaf[lane]});
  }
}

static void compress_add(const kernel *k, compressor *c, uint32_t chain, bool last, values *value) {
  (void)chain;
  for (size_t lane = 0; lane < LANES; lane++) {
    uint8_t bytes[WLF_N];
    get(value, lane, bytes);
    wlf_hash_update(k->ctx, &c->ends[lane], bytes, WLF_N);
    if (last) wlf_hash_finish(k->ctx, &c->ends[lane], bytes), put(value, lane, bytes);
  }
}

#elif !defined(LACKS_CHAINS)

typedef message compressor;

INLINE void compress_begin(const kernel *k, compressor *c, numbers leaf) {
  start_input(&c->in, k, (prefix){WLF_WOTS_PK, leaf}, (numbers){0}, (numbers){0});
  c->hash = k->seeded, c->size = VALUES_AT, c->length = SEED_BLOCK + VALUES_AT;
}

static void compress_add(const kernel *k, compressor *c, uint32_t chain, bool last, values *value) {
  (void)k, (void)chain;
  message_add(c, value);
  if (last) message_end(c, value);
}

#endif
