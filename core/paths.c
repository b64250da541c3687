#include "core/paths.h"

#include "core/whole.h"

void wlf_paths_assign(wlf_paths *paths, const wlf_private_key *key) {
  paths->oid = key->pub.params.oid;
  paths->scheme = key->pub.params.scheme;
  paths->derivation = key->derivation;
  wlf_copy(paths->pub_seed, key->pub.pub_seed, wlf_known(&key->pub.params)->n);
}

bool wlf_paths_serve(const wlf_paths *paths, wlf_context *ctx) {
  if (paths->oid != ctx->params->oid || paths->scheme != ctx->params->scheme ||
      paths->derivation != ctx->secret->derivation ||
      !wlf_equal(paths->pub_seed, ctx->key->pub_seed, wlf_set(ctx)->n)) {
    wlf_fail(ctx, WLF_ERR_ARGUMENT);
  }
  return ctx->status == WLF_OK;
}

bool wlf_next_tree(wlf_context *ctx) {
  const wlf_params *p = wlf_set(ctx);
  return ++ctx->tree >> (p->h - (ctx->layer + 1) * p->tree_height) == 0;
}

void wlf_link(wlf_context *ctx, uint32_t leaf, const uint8_t *lower_root, const uint8_t *upper_root,
              uint8_t *link) {
  WLF_ALIGNED uint8_t node[WLF_VALUE_BYTES];
  if (ctx->status != WLF_OK) return;
  wlf_copy(node, lower_root, wlf_set(ctx)->n);
  wlf_sign_layer(ctx, leaf, node, link);
  wlf_follow_layer(ctx, leaf, link, node);
  if (!wlf_equal(node, upper_root, wlf_set(ctx)->n)) wlf_fail(ctx, WLF_ERR_FAULT);
}
