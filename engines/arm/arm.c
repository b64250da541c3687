/* The 64-bit Arm engines. Every such CPU has NEON, and most have the SHA-2 instructions.
 * `armsha` needs those, and uses the SHA-3 ones too where there are any. */
#include "engines/cpu.h"
#include "engines/lanes/lanes.h"
#include "engines/portable/portable.h"

#ifdef __linux__
#include <sys/auxv.h>
#elif defined(__APPLE__)
#include <TargetConditionals.h>
#endif

WLF_BUILDS(neon, ALL);
WLF_BUILDS(armsha, SHA256);
WLF_BUILDS(armsha3, SHAKE);
wlf_absorber wlf_armsha_absorb;
wlf_pair_absorber wlf_armsha_absorb_pair;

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

static bool cpu_has_sha3(void) {
#if defined(__linux__)
  return getauxval(AT_HWCAP) & HWCAP_SHA3;
#elif defined(__ARM_FEATURE_SHA3) || (defined(__APPLE__) && TARGET_OS_OSX)
  return true; /* the build assumes it, or it is a Mac */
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
  wlf_family family = ctx->params->family;
  if (engine == &armsha && armsha_builds[family]) {
    ctx->levels.absorb = absorb;
    if (ctx->params->hash == WLF_SHA256) ctx->levels.whole.absorb_pair = wlf_armsha_absorb_pair;
    wlf_lanes_bind(ctx, armsha_builds[family]);
  } else if (engine == &armsha && armsha3_builds[family] && cpu_has_sha3()) {
    wlf_lanes_bind(ctx, armsha3_builds[family]);
  } else {
    wlf_lanes_bind(ctx, neon_builds[family]);
  }
  return WLF_OK;
}

const wlf_engine *const *wlf_cpu_engines(void) {
  static const wlf_engine *const engines[] = {&neon, &armsha, NULL};
  return engines;
}

const wlf_engine *const *wlf_cpu_ranking(wlf_family family) {
  static const wlf_engine *const extensions_first[] = {&armsha, &neon, NULL};
  bool gains = armsha_builds[family] || (armsha3_builds[family] && cpu_has_sha3());
  return gains ? extensions_first : wlf_cpu_engines();
}
