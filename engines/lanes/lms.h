/* LMS's kernel for lanes.c, on any hash and any kind of vector.
 *
 * A step of a chain is one block, whose first 20 bytes are the same throughout a leaf. */
#include "core/lms_kernel.h"
#include "engines/lanes/input.h"

#define NODES_NEED_NO_KEYS

enum { LEAF_BYTES = WLF_LMS_I_BYTES + 4, STEP_BYTES = WLF_LMS_PREFIX_BYTES + 1 + WLF_N };

typedef struct kernel {
  values identifier, seed;
  uint32_t height;
} kernel;

typedef struct prefix {
  numbers leaf;
  hasher hash;
} prefix;

static void kernel_init(kernel *k, wlf_context *ctx) {
  uint8_t identifier[WLF_N] = {0};
  wlf_copy(identifier, wlf_lms_identifier(ctx), WLF_LMS_I_BYTES);
  put_everywhere(&k->identifier, identifier);
  k->height = ctx->shape.height;
}

SHARED void kernel_unlock(kernel *k, wlf_context *ctx) {
  uint8_t identifier[WLF_LMS_I_BYTES], seed[WLF_N];
  wlf_lms_tree_seeds(ctx, identifier, seed);
  put_everywhere(&k->seed, seed);
  wlf_wipe(seed, sizeof seed);
}

/* `tag` has the tag in its upper half, and then any byte that follows it. */
INLINE void start_input(input *in, const kernel *k, numbers number, numbers tag) {
  input_clear(in);
  input_value(in, 0, &k->identifier, WLF_LMS_I_BYTES);
  input_numbers(in, WLF_LMS_I_BYTES, number, tag);
}

INLINE void message_begin(message *m, const kernel *k, numbers number, uint32_t tag) {
  hash_start(&m->hash);
  start_input(&m->in, k, number, (numbers){0} + (tag << 16));
  m->size = m->length = WLF_LMS_PREFIX_BYTES;
}

SHARED void chain_prefix(const kernel *k, prefix *at, numbers leaf) {
  input in;
  at->leaf = leaf;
  start_input(&in, k, leaf, (numbers){0});
  hash_start(&at->hash);
  hash_ahead(&at->hash, &in, LEAF_BYTES);
}

SHARED void advance(const kernel *restrict k, const prefix *restrict at, numbers chain,
                    numbers position, uint32_t steps, values *restrict value) {
  numbers tag = chain << 16 | position << 8;
  do {
    input in;
    start_input(&in, k, at->leaf, tag);
    input_value(&in, WLF_LMS_PREFIX_BYTES + 1, value, WLF_N);
    input_pad(&in, STEP_BYTES, STEP_BYTES);
    hash_last(&at->hash, &in, LEAF_BYTES, value);
    tag += 1 << 8;
  } while (--steps > 0);
}

INLINE void derive(const kernel *k, const prefix *at, numbers chain, values *out) {
  *out = k->seed;
  advance(k, at, chain, (numbers){0} + WLF_LMS_DERIVING_STEP, 1, out);
}

/* RFC 8554, section 5.3. */
typedef struct node_keys {
  numbers r;
} node_keys;

INLINE void node_prefix(const kernel *k, prefix *at, wlf_tree_id tree) {
  (void)k, (void)at, (void)tree;
}

INLINE void node_prepare(const kernel *k, const prefix *at, numbers height, numbers index,
                         node_keys *keys) {
  (void)at;
  keys->r = (((numbers){0} + (UINT32_C(1) << (k->height - 1))) >> height) + index;
}

SHARED void node_hash(const kernel *k, const node_keys *keys, const values *left,
                      const values *right, values *parent) {
  message m;
  message_begin(&m, k, keys->r, WLF_D_INTR);
  message_add(&m, left);
  message_add(&m, right);
  message_end(&m, parent);
}

/* The one-time public key of algorithm 1, and then its leaf. */
typedef struct compressor {
  message ends;
  numbers leaf;
} compressor;

INLINE void compress_begin(const kernel *k, compressor *c, numbers leaf) {
  message_begin(&c->ends, k, c->leaf = leaf, WLF_D_PBLC);
}

static void compress_add(const kernel *k, compressor *c, uint32_t chain, bool last, values *value) {
  (void)chain;
  message_add(&c->ends, value);
  if (!last) return;
  message_end(&c->ends, value);
  message_begin(&c->ends, k, c->leaf + (UINT32_C(1) << k->height), WLF_D_LEAF);
  message_add(&c->ends, value);
  message_end(&c->ends, value);
}
