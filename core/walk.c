#include "core/walk.h"

#include "core/tree.h"
#include "winterleaf/traversal.h"

enum { LEAF = 8, BUILT = 12, PROGRESS = 16 }; /* offsets in the counters */

static uint32_t two_to(uint32_t exponent) { return UINT32_C(1) << exponent; }
static uint32_t lowest_bit(uint32_t x) { return WLF_LOG2(x & -x); }

/* The right nodes of the top k levels, less the first of each. */
static uint32_t retained_count(uint32_t k) { return two_to(k) - k - 1; }

size_t wlf_walk_bytes(const wlf_params *params, unsigned k) {
  const wlf_params *p = wlf_known(params);
  return WLF_WALK_BYTES((size_t)p->n, (unsigned)p->tree_height, k);
}

wlf_walk wlf_walk_at(const wlf_params *params, unsigned k, uint8_t *bytes) {
  size_t n = wlf_known(params)->n, height = wlf_known(params)->tree_height;
  wlf_walk w = {.instances = (uint32_t)(height - WLF_MIN(k, height)), .counters = bytes};
  w.root = w.counters + PROGRESS + 4 * w.instances;
  w.auth = w.root + n;
  w.keep = w.auth + height * n;
  w.results = w.keep + height / 2 * n;
  w.tails = w.results + w.instances * n;
  w.retained = w.tails + w.instances * n;
  return w;
}

/* How many of its 2^height leaves an instance has taken. One with no work left has all. */
static uint32_t progress(const wlf_walk *w, uint32_t height) {
  return wlf_load_be32(w->counters + PROGRESS + 4 * height);
}

static void set_progress(const wlf_walk *w, uint32_t height, uint32_t leaves) {
  wlf_store_be32(w->counters + PROGRESS + 4 * height, leaves);
}

/* The right node that the path needs at `height` once it has left its present pair. */
static uint32_t next_right(const wlf_walk *w, uint32_t height) {
  return (wlf_walk_leaf(w) >> height | 1) + 2;
}

static uint8_t *right_node(const wlf_params *p, const wlf_walk *w, uint32_t height,
                           uint32_t index) {
  if (height < w->instances) return w->results + height * p->n;
  return w->retained + (retained_count(p->tree_height - height - 1) + index / 2 - 1) * p->n;
}

bool wlf_walk_is_sane(const wlf_params *params, const wlf_walk *w) {
  uint32_t leaves = two_to(wlf_known(params)->tree_height);
  bool sane = wlf_walk_leaf(w) < leaves && wlf_walk_built(w) <= leaves;
  for (uint32_t j = 0; j < w->instances; j++) sane &= progress(w, j) <= two_to(j);
  return sane;
}

void wlf_walk_start(const wlf_params *params, const wlf_walk *w, uint64_t tree, uint32_t leaf) {
  wlf_zero(w->counters, wlf_walk_bytes(params, wlf_known(params)->tree_height - w->instances));
  wlf_store_be64(w->counters, tree);
  wlf_store_be32(w->counters + LEAF, leaf);
  for (uint32_t j = 0; j < w->instances; j++) set_progress(w, j, two_to(j));
}

/* Keeps a node wherever a walk that has just reached its leaf would hold it. */
static void offer(const wlf_params *p, const wlf_walk *w, uint32_t height, uint32_t index,
                  const uint8_t *node) {
  uint32_t own = wlf_walk_leaf(w) >> height;
  if (height == p->tree_height) {
    wlf_copy(w->root, node, p->n);
  } else if (index == (own ^ 1)) {
    wlf_copy(w->auth + height * p->n, node, p->n);
  } else if (index == own) {
    bool kept = own % 4 == 1 && height + 1 < p->tree_height;
    if (kept) wlf_copy(w->keep + height / 2 * p->n, node, p->n);
  } else if (height < w->instances ? index == next_right(w, height) : index > own && index % 2) {
    wlf_copy(right_node(p, w, height, index), node, p->n);
  }
}

static void merge(wlf_context *ctx, const uint8_t *left, const uint8_t *right, uint32_t height,
                  uint32_t parent_index, uint8_t *parent) {
  wlf_node node = {left, right, parent, height, parent_index};
  wlf_nodes(ctx, (wlf_site){WLF_ADRS_TREE, 0}, &node, 1);
}

/* One leaf's work of treehash, towards a node at the height `top`. The stack is indexed by height,
 * and carries as a binary counter does. `collector`, unless NULL, is offered each node. */
static void treehash(wlf_context *ctx, uint32_t leaf, uint8_t *stack, uint32_t top, uint8_t *result,
                     const wlf_walk *collector) {
  const wlf_params *p = wlf_set(ctx);
  WLF_ALIGNED uint8_t node[WLF_VALUE_BYTES] = {0}; /* a leaf that was never built must not match */
  wlf_leaves(ctx, leaf, 1, node);
  uint32_t height = 0;
  for (;; height++) {
    if (collector) offer(p, collector, height, leaf >> height, node);
    if (height == top || !(leaf >> height & 1)) break;
    merge(ctx, stack + height * p->n, node, height, leaf >> (height + 1), node);
  }
  wlf_copy(height == top ? result : stack + height * p->n, node, p->n);
}

void wlf_walk_grow(wlf_context *ctx, const wlf_walk *w, uint8_t *stacks, unsigned stack_count) {
  const wlf_params *p = wlf_set(ctx);
  uint32_t leaf = wlf_walk_built(w), height = p->tree_height;
  treehash(ctx, leaf, stacks, height, w->root, w);
  if (stack_count == 2) {
    WLF_ALIGNED uint8_t root[WLF_VALUE_BYTES];
    treehash(ctx, leaf, stacks + height * p->n, height, root, NULL);
    if (leaf + 1 == two_to(height) && !wlf_equal(root, w->root, p->n)) wlf_fail(ctx, WLF_ERR_FAULT);
  }
  wlf_store_be32(w->counters + BUILT, leaf + 1);
}

void wlf_walk_fill(wlf_context *ctx, const wlf_walk *w, wlf_lookup lookup, void *source) {
  const wlf_params *p = wlf_set(ctx);
  for (uint32_t height = 0; height <= p->tree_height; height++) {
    uint32_t end = two_to(p->tree_height - height);
    if (height < w->instances) end = WLF_MIN(end, next_right(w, height) + 1);
    for (uint32_t index = wlf_walk_leaf(w) >> height & ~UINT32_C(1); index < end; index++) {
      const uint8_t *node = lookup(source, ctx, height, index);
      if (ctx->status != WLF_OK) return;
      offer(p, w, height, index, node);
    }
  }
  wlf_store_be32(w->counters + BUILT, two_to(p->tree_height));
}

/* Gives one leaf to the instance whose lowest node is lowest. An instance therefore starts only
 * below all nodes on the stack, and ends before they move, which is why one stack serves all. */
static void update(wlf_context *ctx, const wlf_walk *w) {
  uint32_t chosen = 0, lowest = UINT32_MAX;
  for (uint32_t j = 0; j < w->instances; j++) {
    uint32_t done = progress(w, j), low = done == 0 ? j : lowest_bit(done);
    if (done < two_to(j) && low < lowest) chosen = j, lowest = low;
  }
  if (lowest == UINT32_MAX) return;
  uint32_t done = progress(w, chosen), leaf = (next_right(w, chosen) << chosen) + done;
  treehash(ctx, leaf, w->tails, chosen, w->results + chosen * wlf_set(ctx)->n, NULL);
  set_progress(w, chosen, done + 1);
}

void wlf_walk_step(wlf_context *ctx, const wlf_walk *w) {
  const wlf_params *p = wlf_set(ctx);
  size_t n = p->n;
  uint32_t leaf = wlf_walk_leaf(w), tau = lowest_bit(leaf + 1);

  /* At the height tau the path crosses from a left node to a right one, which it has to keep. */
  WLF_ALIGNED uint8_t left[WLF_VALUE_BYTES];
  if (tau == 0) {
    wlf_leaves(ctx, leaf, 1, left);
  } else {
    merge(ctx, w->auth + (tau - 1) * n, w->keep + (tau - 1) / 2 * n, tau - 1, leaf >> tau, left);
  }
  if (tau + 1 < p->tree_height && !(leaf >> (tau + 1) & 1)) {
    wlf_copy(w->keep + tau / 2 * n, w->auth + tau * n, n);
  }
  wlf_copy(w->auth + tau * n, left, n);

  /* Below it the path enters new pairs. The schedule has their right nodes ready by now. */
  for (uint32_t j = 0; j < tau; j++) {
    wlf_copy(w->auth + j * n, right_node(p, w, j, next_right(w, j)), n);
  }
  wlf_store_be32(w->counters + LEAF, leaf + 1);
  for (uint32_t j = 0; j < WLF_MIN(tau, w->instances); j++) {
    if (next_right(w, j) < two_to(p->tree_height - j)) set_progress(w, j, 0);
  }
  for (uint32_t i = 0; i < (w->instances + 1) / 2; i++) update(ctx, w);
}
