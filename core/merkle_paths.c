#include "core/merkle_paths.h"

#include "core/hash_stream.h"

/* Software makes the one-time signature last, so that no failure before it has used the leaf. */
void wlf_paths_finish_signature(wlf_context *ctx, wlf_signer *signer, wlf_paths *paths) {
  const wlf_signing *whole = wlf_whole_signing(ctx);
  WLF_ALIGNED uint8_t digest[WLF_VALUE_BYTES];
  uint8_t *bottom = signer->signature + wlf_shape_at(ctx->params, 0).at;
  if (whole) {
    whole->finish(ctx, &signer->message, bottom);
  } else {
    wlf_hash_finish(ctx, &signer->message, digest);
  }
  if (ctx->status == WLF_OK) paths->path(paths, ctx, signer->index, signer->signature);
  if (ctx->status == WLF_OK && !whole) {
    wlf_sign_layer(ctx, wlf_locate(ctx, signer->index, 0), digest, bottom);
  }
}

void wlf_paths_assign(wlf_paths *paths, const wlf_private_key *key) {
  paths->oid = key->pub.params.oid;
  paths->scheme = (uint8_t)key->pub.params.scheme;
  paths->derivation = (uint8_t)key->derivation;
  wlf_copy(paths->types, key->pub.params.types, wlf_types_bytes(&key->pub.params));
  wlf_copy(paths->pub_seed, key->pub.pub_seed, wlf_known(&key->pub.params)->n);
}

bool wlf_paths_serve(const wlf_paths *paths, wlf_context *ctx) {
  if (paths->oid != ctx->params->oid || paths->scheme != ctx->params->scheme ||
      paths->derivation != ctx->secret->derivation ||
      !wlf_equal((const uint8_t *)paths->types, (const uint8_t *)ctx->params->types,
                 wlf_types_bytes(ctx->params)) ||
      !wlf_equal(paths->pub_seed, ctx->key->pub_seed, wlf_set(ctx)->n)) {
    wlf_fail(ctx, WLF_ERR_ARGUMENT);
  }
  return ctx->status == WLF_OK;
}

bool wlf_next_tree(wlf_context *ctx) {
  const wlf_shape s = wlf_shape_of(ctx);
  return ++ctx->tree <= wlf_index_above(wlf_capacity(ctx->params) - 1, s.below + s.height);
}

void wlf_sign_link(wlf_context *ctx, uint32_t leaf, const uint8_t *lower_root,
                   const uint8_t *upper_root, uint8_t *link) {
  WLF_ALIGNED uint8_t node[WLF_VALUE_BYTES];
  if (ctx->status != WLF_OK) return;
  wlf_copy(node, lower_root, wlf_set(ctx)->n);
  wlf_sign_layer(ctx, leaf, node, link);
  wlf_follow_layer(ctx, leaf, link, node);
  if (!wlf_equal(node, upper_root, wlf_set(ctx)->n)) wlf_fail(ctx, WLF_ERR_FAULT);
}
