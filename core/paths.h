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
};

#endif
