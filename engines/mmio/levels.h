/* The hardware's levels, and which of them a design gives to a key. */
#ifndef WLF_ENGINES_MMIO_LEVELS_H
#define WLF_ENGINES_MMIO_LEVELS_H

#include "engines/mmio/bus.h"
#include "engines/mmio/mote.h"
#include "engines/portable/portable.h"

enum { MOST_CHAINS = 256, TALLEST = 20 };
enum { HASH_SHA256, HASH_SHAKE, HASH_BOTH };

/* What ADDRESS reaches, counted in values: the buffer, and from NODES on the node memory. */
enum { BUFFER_ROOT, BUFFER_INDEX, BUFFER_RANDOMISER, BUFFER_WOTS, NODES = 1 << 28 };

static inline void seek(const wlf_mmio *device, uint32_t value) {
  put(device, WLF_REG_ADDRESS, value * (N / 4));
}

void wlf_mmio_absorb(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks, size_t count);
void wlf_mmio_padded(wlf_context *ctx, wlf_function function, const uint8_t *key,
                     const uint8_t *data, size_t size, uint8_t *out);
void wlf_mmio_keyed(wlf_context *ctx, wlf_function function, const uint8_t *key,
                    const uint8_t *data, size_t size, uint8_t *out);
void wlf_mmio_masked(wlf_context *ctx, wlf_function function, uint8_t *adrs, uint8_t *values,
                     uint8_t *out);
void wlf_mmio_secrets(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count, uint8_t *out);
void wlf_mmio_chains(wlf_context *ctx, uint32_t leaf, const wlf_chain *jobs, size_t count);
void wlf_mmio_nodes(wlf_context *ctx, wlf_site site, const wlf_node *jobs, size_t count);
void wlf_mmio_leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out);

void wlf_mmio_write_data(const wlf_mmio *device, const uint8_t *bytes, size_t size);
void wlf_mmio_read_data(const wlf_mmio *device, uint8_t *bytes, size_t size);
/* Leaves ADDRESS after the root. A locked root stays as it is. */
void wlf_mmio_write_root(const wlf_mmio *device, const uint8_t *root);
/* Reads values that a command has left, and fails if the design has lost them meanwhile. */
void wlf_mmio_fetch(wlf_context *ctx, uint32_t first, size_t count, uint8_t *values);
void wlf_mmio_tree(wlf_context *ctx, uint32_t depth, uint8_t *nodes, const wlf_reporter *reporter);
void wlf_mmio_message(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data, size_t size);
void wlf_mmio_sign_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *digest, uint8_t *wots);
void wlf_mmio_sign_begin(wlf_context *ctx, wlf_hash_stream *stream, uint64_t index, uint64_t end,
                         uint8_t *r);
void wlf_mmio_sign_finish(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *wots);
void wlf_mmio_verify_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *layer, uint8_t *node);
void wlf_mmio_verify_begin(wlf_context *ctx, wlf_hash_stream *stream, uint64_t index,
                           const uint8_t *r);
uint32_t wlf_mmio_verify_finish(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *layer,
                                uint8_t *node);

void wlf_stream_leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out);
void wlf_stream_tree(wlf_context *ctx, uint32_t depth, uint8_t *nodes,
                     const wlf_reporter *reporter);

static inline bool only_verifies(uint32_t features) {
  return GET(FEATURES_LEVEL, features) == LEVEL_TREE && CORE(HEIGHT, features) == 0;
}

/* A key that the top rungs cannot serve, by its w, its height or its derivation, goes to those
 * below. Where no command takes a hash's state, software hashes a message that is not part of a
 * whole operation. */
INLINE wlf_levels wlf_mmio_levels(const wlf_context *ctx, uint32_t features) {
  static const wlf_signing signing = {wlf_mmio_sign_layer, wlf_mmio_sign_begin, wlf_mmio_message,
                                      wlf_mmio_sign_finish};
  static const wlf_verifying verifying = {wlf_mmio_verify_layer, wlf_mmio_verify_begin,
                                          wlf_mmio_message, wlf_mmio_verify_finish};
  const wlf_params *p = wlf_set(ctx);
  uint32_t level = GET(FEATURES_LEVEL, features);
  if (wlf_is_mote(features)) return wlf_mote_levels(ctx);
  if (level == LEVEL_STREAM) {
    wlf_levels levels = wlf_portable_levels(ctx);
    levels.owner = ctx->levels.owner;
    levels.leaves = wlf_stream_leaves, levels.tree = wlf_stream_tree;
    return levels;
  }
  bool derives = level >= LEVEL_KEYED && ctx->secret && ctx->secret->derivation == WLF_SP800_208;
  bool same_w = GET(FEATURES_LOG_W, features) == p->log_w;
  bool whole = same_w && p->tree_height <= TALLEST;
  bool builds =
      whole && derives && CORE(KEYGEN, features) && p->tree_height <= CORE(HEIGHT, features);
  bool absorbs = p->hash == WLF_SHA256 && !only_verifies(features);
  return (wlf_levels){
      .owner = ctx->levels.owner,
      .absorb = absorbs ? wlf_mmio_absorb : wlf_portable_levels(ctx).absorb,
      .keyed = level >= LEVEL_KEYED ? wlf_mmio_keyed : wlf_mmio_padded,
      .masked = level >= LEVEL_KEYED ? wlf_mmio_masked : NULL,
      .secrets = derives ? wlf_mmio_secrets : NULL,
      .chains = level >= LEVEL_CHAIN && p->len <= MOST_CHAINS ? wlf_mmio_chains : NULL,
      .nodes = level >= LEVEL_LEAF ? wlf_mmio_nodes : NULL,
      .leaves = derives && same_w ? wlf_mmio_leaves : NULL,
      .tree = builds ? wlf_mmio_tree : NULL,
      .signing = whole && derives && CORE(SIGN, features) ? &signing : NULL,
      .verifying = whole && CORE(VERIFY, features) ? &verifying : NULL,
  };
}

/* Refuses the context's key, or makes the device its own. */
wlf_status wlf_mmio_claim(wlf_context *ctx, const wlf_engine *engine);

#endif
