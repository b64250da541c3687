/* What signing asks of a source of authentication paths: a node cache, or a traversal.
 * A source starts with this struct. Both calls report through ctx->status, may move the context to
 * any tree, and refuse a key that is not the source's. */
#ifndef WLF_CORE_PATHS_H
#define WLF_CORE_PATHS_H

#include "core/engine.h"
#include "winterleaf/sign.h"

struct wlf_paths {
  /* Builds the top tree, and writes its root. */
  void (*root)(wlf_paths *paths, wlf_context *ctx, uint8_t *root);

  /* Writes all of a signature that follows its first WOTS+ signature: the path of the bottom tree,
   * then the upper layers. None of that depends on the message. */
  void (*path)(wlf_paths *paths, wlf_context *ctx, uint64_t index, uint8_t *out);

  /* Whose it is. */
  uint32_t oid;
  wlf_scheme scheme;
  wlf_derivation derivation;
  uint8_t pub_seed[WLF_VALUE_BYTES];
};

#define WLF_NO_TREE UINT64_MAX

/* The rest is for the sources themselves. */

void wlf_paths_assign(wlf_paths *paths, const wlf_private_key *key);

/* Fails for another key, since signing its root would waste a leaf's only use. Returns whether the
 * context is still sound. */
bool wlf_paths_serve(const wlf_paths *paths, wlf_context *ctx);

/* Moves to the next tree of the context's layer, and returns whether there is one. */
bool wlf_next_tree(wlf_context *ctx);

/* Signs a lower root with a leaf of the context's tree, and checks the result before anything can
 * store it. The link already ends in that leaf's path. */
void wlf_link(wlf_context *ctx, uint32_t leaf, const uint8_t *lower_root, const uint8_t *upper_root,
              uint8_t *link);

#endif
