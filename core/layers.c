/* A traversal's state: where its parts lie, saving it, and checking it on loading. */
#include "core/layers.h"

#include "core/seal.h"
#include "core/wots.h"

enum { FORMAT = 1, INDEX_AT = 8, HEADER_BYTES = WLF_STATE_HEADER_BYTES };

static size_t stack_bytes(const wlf_params *p) { return (size_t)p->tree_height * p->n; }

static size_t lower_layer_bytes(const wlf_params *p, unsigned k) {
  return 2 * (wlf_walk_bytes(p, k) + stack_bytes(p)) + wlf_layer_bytes(p);
}

size_t wlf_traversal_state_bytes(const wlf_params *params, unsigned k) {
  const wlf_params *p = wlf_known(params);
  return HEADER_BYTES + (p->d - 1u) * lower_layer_bytes(p, k) + wlf_walk_bytes(p, k) + p->n;
}

size_t wlf_traversal_bytes(const wlf_params *params, unsigned k) {
  _Static_assert(sizeof(wlf_traversal) + HEADER_BYTES <= WLF_TRAVERSAL_OVERHEAD,
                 "WLF_TRAVERSAL_BYTES must do");
  return sizeof(wlf_traversal) + wlf_traversal_state_bytes(params, k) + stack_bytes(params);
}

uint64_t wlf_traversal_claimed_index(const uint8_t *state) {
  return wlf_load_be64(state + INDEX_AT);
}

static wlf_layer layer_at(wlf_traversal *t, const wlf_params *p, uint32_t layer, unsigned parity) {
  size_t walk_bytes = wlf_walk_bytes(p, t->k);
  uint8_t *start = t->state + HEADER_BYTES + layer * lower_layer_bytes(p, t->k);
  if (layer + 1 == p->d) {
    return (wlf_layer){wlf_walk_at(p, t->k, start), start + walk_bytes + p->n, 1, NULL};
  }
  uint8_t *stacks = start + 2 * walk_bytes;
  return (wlf_layer){wlf_walk_at(p, t->k, start + parity * walk_bytes), stacks, 2,
                     stacks + 2 * stack_bytes(p)};
}

wlf_layer wlf_layer_of(wlf_traversal *t, const wlf_context *ctx) {
  return layer_at(t, wlf_set(ctx), ctx->layer, ctx->tree & 1);
}

void wlf_traversal_empty(wlf_traversal *t, const wlf_params *params) {
  const wlf_params *p = wlf_known(params);
  wlf_zero(t->state, wlf_traversal_state_bytes(p, t->k));
  t->state[0] = FORMAT, t->state[1] = (uint8_t)t->k;
  wlf_store_be64(t->state + INDEX_AT, WLF_NO_INDEX);
  for (uint32_t i = 0; i + 1 < 2u * p->d; i++) {
    wlf_layer layer = layer_at(t, p, i / 2, i % 2);
    wlf_walk_start(p, &layer.walk, WLF_NO_TREE, 0);
  }
  t->unsaved = false;
}

void wlf_traversal_arrive(wlf_traversal *t, wlf_context *ctx, uint64_t index) {
  wlf_store_be64(t->state + INDEX_AT, index);
  t->unsaved = true;
  if (ctx->status != WLF_OK) wlf_traversal_empty(t, wlf_set(ctx));
}

void wlf_traversal_save(wlf_traversal *t, wlf_context *ctx) {
  size_t size = wlf_traversal_state_bytes(wlf_set(ctx), t->k);
  if (!t->unsaved || !t->keeper.save || ctx->status != WLF_OK) return;
  wlf_seal(ctx, t->state, size);
  if (ctx->status != WLF_OK) return;
  t->unsaved = !t->keeper.save(t->keeper.user, t->state, size);
  if (t->unsaved) wlf_fail(ctx, WLF_ERR_STORAGE);
}

static bool is_sane(wlf_traversal *t, const wlf_params *p) {
  bool sane = t->state[0] == FORMAT && t->state[1] == t->k;
  sane &= wlf_traversal_claimed_index(t->state) >> p->h == 0;
  for (uint32_t i = 0; i + 1 < 2u * p->d; i++) {
    wlf_layer layer = layer_at(t, p, i / 2, i % 2);
    sane &= wlf_walk_is_sane(p, &layer.walk);
  }
  return sane;
}

/* It checks its own copy, since the source could change between two readings. A device reads
 * its flash straight into that copy. */
WLF_SELDOM wlf_status wlf_traversal_load(const wlf_engine *engine, const wlf_private_key *key,
                                         wlf_paths *paths, const uint8_t *state, size_t size) {
  wlf_context ctx;
  wlf_traversal *t = wlf_traversal_enter(&ctx, engine, key, paths);
  if (!t) return ctx.status;
  const wlf_params *p = wlf_set(&ctx);
  bool fits = size == wlf_traversal_state_bytes(p, t->k);
  if (fits && state != t->state) wlf_copy(t->state, state, size);
  if (!fits || !is_sane(t, p) || !wlf_is_sealed(&ctx, t->state, size)) {
    wlf_fail(&ctx, WLF_ERR_DAMAGED);
  }
  t->unsaved = false;
  if (ctx.status != WLF_OK) wlf_traversal_empty(t, p);
  return ctx.status;
}
