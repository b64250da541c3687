/* The 64-bit Arm engines. Every such CPU has NEON, and most have the SHA-2 instructions. */
#include "engines/cpu.h"
#include "engines/lanes/lanes.h"
#include "engines/portable/portable.h"

#ifdef __linux__
#include <sys/auxv.h>
#endif

WLF_LANES_TABLE(neon_lanes, neon);
WLF_STREAMS(armsha);

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine);
static const wlf_engine neon = {"neon", bind}, armsha = {"armsha", bind};

static bool cpu_has_sha2(void) {
#if defined(__linux__)
  return getauxval(AT_HWCAP) & HWCAP_SHA2;
#elif defined(__APPLE__) || defined(__ARM_FEATURE_SHA2)
  return true; /* all of Apple's do, or the build assumes it */
#else
  return false;
#endif
}

static void absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, const uint8_t *blocks,
                   size_t count) {
  (hash == WLF_SHA256 ? wlf_armsha_absorb : wlf_portable_absorb)(ctx, hash, state, blocks, count);
}

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) {
  if (engine == &armsha && !cpu_has_sha2()) return WLF_ERR_UNSUPPORTED;
  wlf_portable_bind(ctx, engine);
  if (engine == &armsha && ctx->params->hash == WLF_SHA256) {
    /* n = 24 stays on this level: one stream takes fewer instructions than a lane of NEON. */
    ctx->levels.absorb = absorb;
    ctx->levels.whole.absorb_pair = wlf_armsha_absorb_pair;
    if (ctx->params->family == WLF_SHA2_256) wlf_lanes_bind(ctx, &wlf_armsha_sha2_256);
  } else {
    wlf_lanes_bind(ctx, neon_lanes[ctx->params->family]);
  }
  return WLF_OK;
}

const wlf_engine *const *wlf_cpu_engines(void) {
  static const wlf_engine *const engines[] = {&neon, &armsha, NULL};
  return engines;
}

const wlf_engine *const *wlf_cpu_ranking(wlf_family family) {
  static const wlf_engine *const sha256[] = {&armsha, &neon, NULL};
  return family == WLF_SHA2_256 || family == WLF_SHA2_192 ? sha256 : wlf_cpu_engines();
}
