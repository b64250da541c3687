/* The x86-64 engines. Each is compiled for its own instructions, and checks for them when bound. */
#ifndef WLF_ENGINES_X86_H
#define WLF_ENGINES_X86_H

#include "core/engine.h"

extern const wlf_engine wlf_engine_avx2, wlf_engine_avx512, wlf_engine_shani;

/* The fastest of them that this CPU has, or NULL. */
const wlf_engine *wlf_x86_best(const wlf_params *params);

void wlf_shani_absorb(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks, size_t count);

#endif
