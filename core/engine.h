/* The levels as XMSS calls them: each runs on the engine, or else on the level below. */
#ifndef WLF_CORE_ENGINE_H
#define WLF_CORE_ENGINE_H

#include "core/levels.h"

/* A fixed engine's header defines these two itself, so that its levels are constants. */
#ifdef WLF_FIXED_ENGINE
#include WLF_FIXED_ENGINE
#else
static inline wlf_status wlf_bind(wlf_context *ctx) { return ctx->engine->bind(ctx, ctx->engine); }
#define wlf_levels_of(ctx) ((ctx)->levels)
#endif

/* Starts at layer 0, tree 0. Call no level unless this returns WLF_OK. */
wlf_status wlf_context_init(wlf_context *ctx, const wlf_engine *engine, const wlf_public_key *key,
                            const wlf_private_key *secret);

/* Moves to the tree of `layer` that a signature's index passes through. Returns the leaf there. */
uint32_t wlf_locate(wlf_context *ctx, uint64_t index, uint32_t layer);

void wlf_keyed(wlf_context *ctx, wlf_function function, const uint8_t *key, const uint8_t *data,
               size_t size, uint8_t *out);
void wlf_secrets(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count, uint8_t *out);
void wlf_chains(wlf_context *ctx, uint32_t leaf, const wlf_chain *chains, size_t count);
void wlf_nodes(wlf_context *ctx, wlf_site site, const wlf_node *nodes, size_t count);
void wlf_leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out);

/* PRF(SK_PRF, toByte(index, 32)). */
void wlf_randomiser(wlf_context *ctx, uint64_t index, uint8_t *out);

/* One leaf from its secrets, chains and nodes: for what is left over when lanes are filled. */
void wlf_leaf(wlf_context *ctx, uint32_t leaf, uint8_t *out);

#endif
