/* The hash level in plain C. Other engines start from it. */
#ifndef WLF_ENGINES_PORTABLE_H
#define WLF_ENGINES_PORTABLE_H

#include "core/levels.h"

/* Speed on a 32-bit CPU. Tests set it on any. */
#ifndef WLF_SMALL_CPU
#define WLF_SMALL_CPU (UINTPTR_MAX <= UINT32_MAX && !WLF_FOR_SIZE)
#endif

void wlf_sha256_masked(wlf_context *ctx, wlf_function function, uint8_t *adrs, uint8_t *values,
                       uint8_t *out);
void wlf_sha256_absorb(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks,
                       size_t count);
void wlf_sha512_absorb(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks,
                       size_t count);
void wlf_keccak_absorb(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks,
                       size_t count);
void wlf_keccak400_absorb(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks,
                          size_t count);

/* Where the set is fixed these are constants even at -O0, so that no other hash has to be linked.
 */
#ifdef WLF_FIXED_FAMILY
#define WLF_FAMILY_OF(ctx) ((wlf_family)WLF_FIXED_FAMILY)
#define WLF_HASH_OF(ctx) WLF_FAMILY_HASH(WLF_FIXED_FAMILY)
#else
#define WLF_FAMILY_OF(ctx) ((ctx)->params->family)
#define WLF_HASH_OF(ctx) ((ctx)->params->hash)
#endif

static inline wlf_levels wlf_portable_levels(const wlf_context *ctx) {
  (void)ctx;
#if WLF_SMALL_CPU
  if (WLF_FAMILY_OF(ctx) == WLF_SHA2_256) {
    return (wlf_levels){.absorb = wlf_sha256_absorb, .masked = wlf_sha256_masked};
  }
#endif
  switch (WLF_HASH_OF(ctx)) {
    case WLF_SHA256: return (wlf_levels){.absorb = wlf_sha256_absorb};
    case WLF_SHA512: return (wlf_levels){.absorb = wlf_sha512_absorb};
    case WLF_KECCAK400: return (wlf_levels){.absorb = wlf_keccak400_absorb};
    default: return (wlf_levels){.absorb = wlf_keccak_absorb};
  }
}

wlf_status wlf_portable_bind(wlf_context *ctx, const wlf_engine *engine);

#endif
