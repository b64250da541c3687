/* What signing asks of a source of authentication paths: a node cache, or a BDS traversal.
 *
 * In a key of several layers, the root of each lower tree is signed by a leaf of the layer above.
 * That layer's part of a signature is called the lower tree's link. */
#ifndef WLF_CORE_MERKLE_PATHS_H
#define WLF_CORE_MERKLE_PATHS_H

#include "core/levels.h"

/* A source starts with this struct. Both calls report through ctx->status, may move the context to
 * any tree, and refuse a key that is not the source's. */
struct wlf_paths {
  /* Builds the top tree, and writes its root. */
  void (*root)(wlf_paths *paths, wlf_context *ctx, uint8_t *root);

  /* Writes the bottom tree's path and all the links into a signature, where the layers' shapes
   * place them. None of that depends on the message. */
  void (*path)(wlf_paths *paths, wlf_context *ctx, uint64_t index, uint8_t *signature);

  /* Whose it is. */
  uint32_t oid;
  wlf_lms_types types[WLF_MAX_LEVELS];
  uint8_t scheme, derivation;
  uint8_t pub_seed[WLF_VALUE_BYTES];
};

/* Ends the message's hash, and writes the layers of its signature: a stateful scheme's sign_finish.
 */
void wlf_paths_finish_signature(wlf_context *ctx, wlf_signer *signer, wlf_paths *paths);

/* The rest is for the sources themselves. */

#define WLF_NO_TREE UINT64_MAX

void wlf_paths_assign(wlf_paths *paths, const wlf_private_key *key);

/* Fails for another key, since signing its root would waste a leaf's only use. Returns whether the
 * context is still sound. */
bool wlf_paths_serve(const wlf_paths *paths, wlf_context *ctx);

/* Moves to the next tree of the context's layer, and returns whether there is one. */
bool wlf_next_tree(wlf_context *ctx);

/* Where the bottom tree's path lies in a signature. */
static inline uint8_t *wlf_bottom_path(const wlf_context *ctx, uint8_t *signature) {
  const wlf_shape s = wlf_shape_at(ctx->params, 0);
  return signature + s.at + s.path_at;
}

/* The size of the link of a lower layer's tree. */
static inline size_t wlf_link_bytes(const wlf_params *params, uint32_t layer) {
  return wlf_shape_at(params, layer + 1).bytes;
}

static inline void wlf_place_link(const wlf_context *ctx, uint32_t layer, const uint8_t *link,
                                  uint8_t *signature) {
  const wlf_shape above = wlf_shape_at(ctx->params, layer + 1);
  wlf_copy(signature + above.at, link, above.bytes);
}

/* Signs a lower root with a leaf of the context's tree, and checks the result before anything can
 * store it. The link already holds that leaf's path. */
void wlf_sign_link(wlf_context *ctx, uint32_t leaf, const uint8_t *lower_root,
                   const uint8_t *upper_root, uint8_t *link);

#endif
