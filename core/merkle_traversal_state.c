#include "core/merkle_traversal_state.h"

#include "core/mac.h"

enum { FORMAT = 1 };

static size_t stack_bytes(const wlf_params *p, uint32_t layer) {
  return (size_t)wlf_shape_at(p, layer).height * p->n;
}

static size_t layer_offset(const wlf_params *p, uint32_t layer, unsigned k) {
  size_t offset = WLF_STATE_HEADER_BYTES;
  for (uint32_t i = 0; i < layer; i++) {
    offset += 2 * (wlf_bds_bytes(p, i, k) + stack_bytes(p, i)) + wlf_link_bytes(p, i);
  }
  return offset;
}

size_t wlf_traversal_state_bytes(const wlf_params *params, unsigned k) {
  const wlf_params *p = wlf_known(params);
  return layer_offset(p, p->d - 1u, k) + wlf_bds_bytes(p, p->d - 1u, k) + p->n;
}

size_t wlf_traversal_bytes(const wlf_params *params, unsigned k) {
  _Static_assert(sizeof(wlf_traversal) + WLF_STATE_HEADER_BYTES <= WLF_TRAVERSAL_OVERHEAD,
                 "WLF_TRAVERSAL_BYTES must do");
  const wlf_params *p = wlf_known(params);
  return sizeof(wlf_traversal) + wlf_traversal_state_bytes(p, k) + stack_bytes(p, p->d - 1u);
}

uint64_t wlf_traversal_claimed_index(const uint8_t *state) {
  return wlf_load_be64(state + WLF_STATE_INDEX_AT);
}

static wlf_layer layer_at(wlf_traversal *t, const wlf_params *p, uint32_t layer, unsigned parity) {
  size_t bds_bytes = wlf_bds_bytes(p, layer, t->k);
  uint8_t *start = t->state + layer_offset(p, layer, t->k);
  if (layer + 1 >= p->d) {
    return (wlf_layer){wlf_bds_at(p, layer, t->k, start), start + bds_bytes + p->n, 1, NULL};
  }
  uint8_t *stacks = start + 2 * bds_bytes;
  return (wlf_layer){wlf_bds_at(p, layer, t->k, start + parity * bds_bytes), stacks, 2,
                     stacks + 2 * stack_bytes(p, layer)};
}

wlf_layer wlf_layer_of(wlf_traversal *t, const wlf_context *ctx) {
  return layer_at(t, wlf_set(ctx), ctx->layer, ctx->tree & 1);
}

void wlf_state_empty(wlf_traversal *t, const wlf_params *params) {
  const wlf_params *p = wlf_known(params);
  wlf_zero(t->state, wlf_traversal_state_bytes(p, t->k));
  t->state[0] = FORMAT, t->state[1] = (uint8_t)t->k;
  wlf_store_be64(t->state + WLF_STATE_INDEX_AT, WLF_NO_INDEX);
  for (uint32_t i = 0; i + 1 < 2u * p->d; i++) {
    wlf_layer layer = layer_at(t, p, i / 2, i % 2);
    wlf_bds_start(&layer.bds, WLF_NO_TREE, 0);
  }
  t->unsaved = false;
}

void wlf_state_arrive(wlf_traversal *t, wlf_context *ctx, uint64_t index) {
  wlf_store_be64(t->state + WLF_STATE_INDEX_AT, index);
  t->unsaved = true;
  if (ctx->status != WLF_OK) wlf_state_empty(t, wlf_set(ctx));
}

void wlf_state_save(wlf_traversal *t, wlf_context *ctx) {
  size_t size = wlf_traversal_state_bytes(wlf_set(ctx), t->k);
  if (!t->unsaved || !t->store.save || ctx->status != WLF_OK) return;
  wlf_mac_append(ctx, t->state, size);
  if (ctx->status != WLF_OK) return;
  t->unsaved = !t->store.save(t->store.user, t->state, size);
  if (t->unsaved) wlf_fail(ctx, WLF_ERR_STORAGE);
}

static bool is_sane(wlf_traversal *t, const wlf_params *p) {
  bool sane = t->state[0] == FORMAT && t->state[1] == t->k && wlf_state_index(t) < wlf_capacity(p);
  for (uint32_t i = 0; i + 1 < 2u * p->d; i++) {
    wlf_layer layer = layer_at(t, p, i / 2, i % 2);
    sane &= wlf_bds_is_sane(&layer.bds);
  }
  return sane;
}

/* It checks its own copy, since the source could change between two readings. A device reads
 * its flash straight into that copy. */
WLF_SELDOM void wlf_state_load(wlf_traversal *t, wlf_context *ctx, const uint8_t *state,
                               size_t size) {
  const wlf_params *p = wlf_set(ctx);
  bool fits = size == wlf_traversal_state_bytes(p, t->k);
  if (fits && state != t->state) wlf_copy(t->state, state, size);
  if (!fits || !is_sane(t, p) || !wlf_mac_matches(ctx, t->state, size)) {
    wlf_fail(ctx, WLF_ERR_DAMAGED);
  }
  t->unsaved = false;
  if (ctx->status != WLF_OK) wlf_state_empty(t, p);
}
