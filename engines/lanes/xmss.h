/* XMSS's part of a kernel for lanes.c: the masks and the L-tree. Each header that lays XMSS out for
 * one hash ends with this one. Before it, that header defines `values` as `vec w[WORDS]`, and:
 *
 *   prefix_init()   what is constant under words 0 to 4 of an address
 *   prfs()          the PRFs of an address: a key, and then masks
 *   absorb_key()    whatever F or H can do with its key alone
 *   keyed()         the rest of F or H */
#include "core/xmss_set.h"

INLINE void chain_prefix(const kernel *k, prefix *at, numbers leaf) {
  prefix_init(k, at, WLF_ADRS_OTS, leaf);
}

INLINE void node_prefix(const kernel *k, prefix *at, wlf_tree_id tree) {
  prefix_init(k, at, tree.type, (numbers){0} + tree.leaf);
}

INLINE void mask(vec *to, const values *value, const values *bits) {
  UNROLLED for (int i = 0; i < WORDS; i++) to[i] = value->w[i] ^ bits->w[i];
}

/* RFC 8391, algorithm 2. What depends on the chain but not on the step is hoisted from the loop. */
SHARED void advance(const kernel *restrict k, const prefix *restrict at, numbers chain,
                    numbers position, uint32_t steps, values *restrict value) {
  do {
    values derived[2];
    vec masked[WORDS];
    prfs(k, at, chain, position, 2, derived);
    absorb_key(k, WLF_F, &derived[0]);
    mask(masked, value, &derived[1]);
    keyed(k, WLF_F, &derived[0], masked, WORDS, value);
    position += 1;
  } while (--steps > 0);
}

/* RFC 8391, algorithm 7. */
typedef struct node_keys {
  values derived[3];
} node_keys;

SHARED void node_prepare(const kernel *k, const prefix *at, numbers height, numbers index,
                         node_keys *keys) {
  prfs(k, at, height, index, 3, keys->derived);
  absorb_key(k, WLF_H, &keys->derived[0]);
}

/* The parent may be one of its children. */
SHARED void node_hash(const kernel *k, const node_keys *keys, const values *left,
                      const values *right, values *parent) {
  vec masked[2 * WORDS];
  mask(masked, left, &keys->derived[1]);
  mask(masked + WORDS, right, &keys->derived[2]);
  keyed(k, WLF_H, &keys->derived[0], masked, 2 * WORDS, parent);
}

/* RFC 8391, algorithm 8: an L-tree in each lane, built depth first. */
typedef struct compressor {
  prefix at;
  values waiting[WLF_LTREE_HEIGHT];
} compressor;

INLINE void compress_begin(const kernel *k, compressor *ltree, numbers leaf) {
  prefix_init(k, &ltree->at, WLF_ADRS_LTREE, leaf);
}

/* Takes in the next chain's end. After the last chain, `value` is the leaf. */
static void compress_add(const kernel *k, compressor *ltree, uint32_t chain, bool last,
                         values *value) {
  uint32_t height = 0;
  for (; chain >> height != 0; height++) {
    if (chain >> height & 1) {
      node_keys keys;
      node_prepare(k, &ltree->at, (numbers){0} + height, (numbers){0} + (chain >> (height + 1)), &keys);
      node_hash(k, &keys, &ltree->waiting[height], value, value);
    } else if (!last) {
      break;
    }
  }
  if (!last) ltree->waiting[height] = *value;
}
