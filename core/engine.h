/* What an engine gives to a scheme.
 *
 * A hash-based signature is a stack of levels: hash, chains, nodes and leaves. An engine supplies
 * the hash, and those of the others that it accelerates. The scheme's own code does the rest, on
 * the level below. Values are n bytes long. Timing may depend on counts, steps and addresses, but
 * never on values. A level reports a failure with wlf_fail. */
#ifndef WLF_CORE_ENGINE_H
#define WLF_CORE_ENGINE_H

#include "core/jobs.h"
#include "core/operations.h"

/* An engine's `bind` fills these for the context's key, or refuses that key. */
typedef struct wlf_levels {
  /* Runs whole blocks through the compression function or the sponge. */
  wlf_absorber *absorb;

  /* Advances a batch of chains. It asks wlf_next_steps how far each one goes. */
  void (*chains)(wlf_context *ctx, wlf_chains *chains);

  /* Computes parents, as if in order. Heights never fall, and a node reads no parent of its own
   * height. So an engine may hash a height at once, and do ahead all that needs only addresses. */
  void (*nodes)(wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes, size_t count);

  /* Builds whole leaves from `first` on. `count` may exceed WLF_BATCH. */
  void (*leaves)(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out);

  /* Single tweakable hashes, in a struct that the key's scheme defines, such as wlf_xmss_kernel. */
  const void *kernel;

  wlf_operations whole;

  void *owner;        /* the state of an engine that has any; it then serves one thread at a time */
  bool derives;       /* `chains` can derive this key's secrets itself */
  bool keeps_secrets; /* secrets are hashed elsewhere, so none is left on the stack */
} wlf_levels;

#endif
