/* The hash level in plain C. Other engines start from it. */
#ifndef WLF_ENGINES_PORTABLE_H
#define WLF_ENGINES_PORTABLE_H

#include "core/xmss_kernel.h"

/* Speed on a 32-bit CPU. Tests set it on any. */
#ifndef WLF_SMALL_CPU
#define WLF_SMALL_CPU (UINTPTR_MAX <= UINT32_MAX && !WLF_FOR_SIZE)
#endif

wlf_absorber wlf_sha256_absorb;
wlf_absorber wlf_sha512_absorb;
wlf_absorber wlf_keccak_absorb;
wlf_absorber wlf_keccak400_absorb;
wlf_absorber wlf_any_absorb;
#if WLF_SMALL_CPU
void wlf_sha256_thash(wlf_context *ctx, wlf_function function, uint8_t *adrs, uint8_t *values,
                      uint8_t *out);
void wlf_keccak400_chains(wlf_context *ctx, wlf_chains *chains);
void wlf_keccak400_nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes, size_t count);
#endif

/* A macro, so that a fixed set links only its own hash, even at -O0. */
#define WLF_PORTABLE_ABSORBER(hash)                 \
  ((hash) == WLF_SHA256      ? wlf_sha256_absorb    \
   : (hash) == WLF_SHA512    ? wlf_sha512_absorb    \
   : (hash) == WLF_KECCAK400 ? wlf_keccak400_absorb \
                             : wlf_keccak_absorb)

#ifdef WLF_FIXED_FAMILY
#define WLF_FAMILY_OF(ctx) ((wlf_family)WLF_FIXED_FAMILY)
#define WLF_ONLY_FOR(family, function) (WLF_FAMILY_OF(NULL) == (family) ? (function) : NULL)
#define wlf_portable_absorb \
  (WLF_HASHES > 1 ? wlf_any_absorb : WLF_PORTABLE_ABSORBER(WLF_FAMILY_HASH(WLF_FIXED_FAMILY)))
#else
#define WLF_FAMILY_OF(ctx) ((ctx)->params->family)
#define WLF_ONLY_FOR(family, function) (function)
#define wlf_portable_absorb wlf_any_absorb
#endif

WLF_FOLDED wlf_levels wlf_portable_levels(const wlf_context *ctx) {
  wlf_levels levels = {.absorb = wlf_portable_absorb};
  (void)ctx;
#if WLF_SMALL_CPU && WLF_FIXED_SCHEME == 0 /* any scheme, or XMSS */
  if (WLF_FAMILY_OF(ctx) == WLF_SHA2_256) {
    static const wlf_xmss_kernel kernel = {.thash = WLF_ONLY_FOR(WLF_SHA2_256, wlf_sha256_thash)};
    levels.kernel = &kernel;
  }
  if (WLF_FAMILY_OF(ctx) == WLF_KECCAK400_256) {
    levels.chains = WLF_ONLY_FOR(WLF_KECCAK400_256, wlf_keccak400_chains);
    levels.nodes = WLF_ONLY_FOR(WLF_KECCAK400_256, wlf_keccak400_nodes);
  }
#endif
  return levels;
}

wlf_status wlf_portable_bind(wlf_context *ctx, const wlf_engine *engine);

#endif
