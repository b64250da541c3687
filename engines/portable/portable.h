/* The hash level in plain C. Other engines start from it. */
#ifndef WLF_ENGINES_PORTABLE_H
#define WLF_ENGINES_PORTABLE_H

#include "core/engine.h"

void wlf_sha256_absorb(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks,
                       size_t count);
void wlf_sha512_absorb(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks,
                       size_t count);
void wlf_keccak_absorb(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks,
                       size_t count);

wlf_status wlf_portable_bind(wlf_context *ctx, const wlf_engine *engine);

#endif
