#include "core/merkle_bds.h"

#include "core/ots_secret.h"
#include "winterleaf/traversal.h"

enum { LEAF = 8, BUILT = 12, PROGRESS = 16 }; /* offsets in the counters */

static uint32_t two_to(uint32_t exponent) { return UINT32_C(1) << exponent; }
static uint32_t lowest_bit(uint32_t x) { return WLF_LOG2(x & -x); }

/* The right nodes of the top k levels, less the first of each. */
static uint32_t retained_count(uint32_t k) { return two_to(k) - k - 1; }

size_t wlf_bds_bytes(const wlf_params *params, uint32_t layer, unsigned k) {
  const wlf_shape s = wlf_shape_at(params, layer);
  return WLF_BDS_BYTES((size_t)s.n, (unsigned)s.height, k);
}

wlf_bds wlf_bds_at(const wlf_params *params, uint32_t layer, unsigned k, uint8_t *bytes) {
  const wlf_shape s = wlf_shape_at(params, layer);
  wlf_bds b = {s.n, s.height, s.height - WLF_MIN(k, s.height), .counters = bytes};
  b.root = b.counters + PROGRESS + 4 * b.instances;
  b.auth = b.root + b.n;
  b.keep = b.auth + b.height * b.n;
  b.results = b.keep + b.height / 2 * b.n;
  b.tails = b.results + b.instances * b.n;
  b.retained = b.tails + b.instances * b.n;
  return b;
}

/* How many of its 2^height leaves an instance has taken. One with no work left has all. */
static uint32_t progress(const wlf_bds *b, uint32_t height) {
  return wlf_load_be32(b->counters + PROGRESS + 4 * height);
}

static void set_progress(const wlf_bds *b, uint32_t height, uint32_t leaves) {
  wlf_store_be32(b->counters + PROGRESS + 4 * height, leaves);
}

/* The right node that the path needs at `height` once it has left its present pair. */
static uint32_t next_right(const wlf_bds *b, uint32_t height) {
  return (wlf_bds_leaf(b) >> height | 1) + 2;
}

static uint8_t *right_node(const wlf_bds *b, uint32_t height, uint32_t index) {
  if (height < b->instances) return b->results + height * b->n;
  return b->retained + (retained_count(b->height - height - 1) + index / 2 - 1) * b->n;
}

bool wlf_bds_is_sane(const wlf_bds *b) {
  bool sane = wlf_bds_leaf(b) < two_to(b->height) && wlf_bds_built(b) <= two_to(b->height);
  for (uint32_t j = 0; j < b->instances; j++) sane &= progress(b, j) <= two_to(j);
  return sane;
}

void wlf_bds_start(const wlf_bds *b, uint64_t tree, uint32_t leaf) {
  const uint8_t *end = b->retained + retained_count(b->height - b->instances) * b->n;
  wlf_zero(b->counters, (size_t)(end - b->counters));
  wlf_store_be64(b->counters, tree);
  wlf_store_be32(b->counters + LEAF, leaf);
  for (uint32_t j = 0; j < b->instances; j++) set_progress(b, j, two_to(j));
}

/* Keeps a node wherever a traversal that has just reached its leaf would hold it. */
static void offer(const wlf_bds *b, uint32_t height, uint32_t index, const uint8_t *node) {
  uint32_t own = wlf_bds_leaf(b) >> height;
  if (height == b->height) {
    wlf_copy(b->root, node, b->n);
  } else if (index == (own ^ 1)) {
    wlf_copy(b->auth + height * b->n, node, b->n);
  } else if (index == own) {
    bool kept = own % 4 == 1 && height + 1 < b->height;
    if (kept) wlf_copy(b->keep + height / 2 * b->n, node, b->n);
  } else if (height < b->instances ? index == next_right(b, height) : index > own && index % 2) {
    wlf_copy(right_node(b, height, index), node, b->n);
  }
}

static void merge(wlf_context *ctx, const uint8_t *left, const uint8_t *right, uint32_t height,
                  uint32_t parent_index, uint8_t *parent) {
  wlf_nodes(ctx, WLF_MERKLE_TREE, &(wlf_node){left, right, parent, height, parent_index}, 1);
}

/* One leaf's work of treeHash (RFC 8391, algorithm 9), towards a node at the height `top`. The
 * stack is indexed by height, and carries as a binary counter does. `collector`, unless NULL, is
 * offered each node. */
static void treehash(wlf_context *ctx, uint32_t leaf, uint8_t *stack, uint32_t top, uint8_t *result,
                     const wlf_bds *collector) {
  size_t n = wlf_set(ctx)->n;
  WLF_ALIGNED uint8_t node[WLF_VALUE_BYTES] = {0}; /* a leaf that was never built must not match */
  wlf_leaves(ctx, leaf, 1, node);
  uint32_t height = 0;
  for (;; height++) {
    if (collector) offer(collector, height, leaf >> height, node);
    if (height == top || !(leaf >> height & 1)) break;
    merge(ctx, stack + height * n, node, height, leaf >> (height + 1), node);
  }
  wlf_copy(height == top ? result : stack + height * n, node, n);
}

void wlf_bds_grow(wlf_context *ctx, const wlf_bds *b, uint8_t *stacks, unsigned stack_count) {
  uint32_t leaf = wlf_bds_built(b);
  treehash(ctx, leaf, stacks, b->height, b->root, b);
  if (stack_count == 2) {
    WLF_ALIGNED uint8_t root[WLF_VALUE_BYTES];
    wlf_forget_prefix(ctx);
    treehash(ctx, leaf, stacks + b->height * b->n, b->height, root, NULL);
    if (leaf + 1 == two_to(b->height) && !wlf_equal(root, b->root, b->n)) {
      wlf_fail(ctx, WLF_ERR_FAULT);
    }
  }
  wlf_store_be32(b->counters + BUILT, leaf + 1);
}

void wlf_bds_fill(wlf_context *ctx, const wlf_bds *b, wlf_lookup lookup, void *source) {
  for (uint32_t height = 0; height <= b->height; height++) {
    uint32_t end = two_to(b->height - height);
    if (height < b->instances) end = WLF_MIN(end, next_right(b, height) + 1);
    for (uint32_t index = wlf_bds_leaf(b) >> height & ~UINT32_C(1); index < end; index++) {
      const uint8_t *node = lookup(source, ctx, height, index);
      if (ctx->status != WLF_OK) return;
      offer(b, height, index, node);
    }
  }
  wlf_store_be32(b->counters + BUILT, two_to(b->height));
}

/* Gives one leaf to the instance whose lowest node is lowest. An instance therefore starts only
 * below all nodes on the stack, and ends before they move, which is why one stack serves all. */
static void update(wlf_context *ctx, const wlf_bds *b) {
  uint32_t chosen = 0, lowest = UINT32_MAX;
  for (uint32_t j = 0; j < b->instances; j++) {
    uint32_t done = progress(b, j), low = done == 0 ? j : lowest_bit(done);
    if (done < two_to(j) && low < lowest) chosen = j, lowest = low;
  }
  if (lowest == UINT32_MAX) return;
  uint32_t done = progress(b, chosen), leaf = (next_right(b, chosen) << chosen) + done;
  treehash(ctx, leaf, b->tails, chosen, b->results + chosen * b->n, NULL);
  set_progress(b, chosen, done + 1);
}

void wlf_bds_step(wlf_context *ctx, const wlf_bds *b) {
  size_t n = wlf_set(ctx)->n;
  uint32_t leaf = wlf_bds_leaf(b), tau = lowest_bit(leaf + 1);

  /* At the height tau the path crosses from a left node to a right one, which it has to keep. */
  WLF_ALIGNED uint8_t left[WLF_VALUE_BYTES];
  if (tau == 0) {
    wlf_leaves(ctx, leaf, 1, left);
  } else {
    merge(ctx, b->auth + (tau - 1) * n, b->keep + (tau - 1) / 2 * n, tau - 1, leaf >> tau, left);
  }
  if (tau + 1 < b->height && !(leaf >> (tau + 1) & 1)) {
    wlf_copy(b->keep + tau / 2 * n, b->auth + tau * n, n);
  }
  wlf_copy(b->auth + tau * n, left, n);

  /* Below it the path enters new pairs. The schedule has their right nodes ready by now. */
  for (uint32_t j = 0; j < tau; j++)
    wlf_copy(b->auth + j * n, right_node(b, j, next_right(b, j)), n);
  wlf_store_be32(b->counters + LEAF, leaf + 1);
  for (uint32_t j = 0; j < WLF_MIN(tau, b->instances); j++) {
    if (next_right(b, j) < two_to(b->height - j)) set_progress(b, j, 0);
  }
  for (uint32_t i = 0; i < (b->instances + 1) / 2; i++) update(ctx, b);
}
