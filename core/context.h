/* One operation's view of a key, an engine and a tree. */
#ifndef WLF_CORE_CONTEXT_H
#define WLF_CORE_CONTEXT_H

#include "core/engine.h"
#include "core/set.h"
#include "winterleaf/key.h"

/* What a context keeps of its engine's levels. A fixed engine's are constants. */
#ifdef WLF_FIXED_ENGINE
typedef struct wlf_bound {
  void *owner;
} wlf_bound;
#else
typedef wlf_levels wlf_bound;
#endif

struct wlf_context {
  const wlf_engine *engine;
  wlf_bound levels;
  const wlf_params *params;
  const wlf_public_key *key;
  const wlf_private_key *secret; /* NULL in a verifier */

  /* The tree that the work is in. wlf_enter_tree sets these. */
  uint32_t layer;
  uint64_t tree;
#ifndef WLF_FIXED_SET
  wlf_shape shape;
#endif

  /* The first failure. After one, values are meaningless, and the operation must discard them. */
  wlf_status status;

  /* Here a scheme may keep what many of its hashes start with: each hash's state after a prefix, or
   * one tree's identifier. */
  bool has_prefix;
  union {
    wlf_hash_state midstates[WLF_HASHES];
    struct {
      uint64_t tree;
      uint32_t layer;
      uint8_t bytes[16];
    } identifier;
  };
};

static inline const wlf_params *wlf_set(const wlf_context *ctx) { return wlf_known(ctx->params); }

WLF_FOLDED wlf_shape wlf_shape_of(const wlf_context *ctx) {
#ifdef WLF_FIXED_SET
  return wlf_fixed_shape(ctx->layer);
#else
  return ctx->shape;
#endif
}

static inline bool wlf_is_top_layer(const wlf_context *ctx) {
  return ctx->layer + 1 >= wlf_set(ctx)->d;
}

/* What is computed twice against faults must share no result with its first computation. */
static inline void wlf_forget_prefix(wlf_context *ctx) { ctx->has_prefix = false; }

/* Engines know only SP 800-208's way to derive the secrets. */
static inline bool wlf_can_derive(const wlf_context *ctx) {
  return ctx->secret && ctx->secret->derivation == WLF_SP800_208;
}

static inline void wlf_fail(wlf_context *ctx, wlf_status status) {
  if (ctx->status == WLF_OK) ctx->status = status;
}

#endif
