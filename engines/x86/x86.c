/* The x86-64 engines. */
#include <cpuid.h>
#include <stdatomic.h>

#include "engines/cpu.h"
#include "engines/lanes/lanes.h"
#include "engines/portable/portable.h"

WLF_LANES_TABLE(avx2_lanes, avx2);
WLF_LANES_TABLE(avx512_lanes, avx512);
WLF_STREAMS(shani);
wlf_absorber wlf_bmi_sha256_absorb, wlf_bmi_sha512_absorb, wlf_bmi_keccak_absorb;

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine);
static const wlf_engine avx2 = {"avx2", bind}, avx512 = {"avx512", bind}, shani = {"shani", bind};

enum { PROBED = 1, AVX2 = 2, AVX512 = 4, SHA = 8, BMI = 16 };

static unsigned probe(void) {
  unsigned a, b = 0, c, d, found = PROBED;
  __builtin_cpu_init(); /* these checks include the operating system's support */
  if (__builtin_cpu_supports("avx2")) found |= AVX2;
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl")) found |= AVX512;
  if (__builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")) found |= BMI;
  __get_cpuid_count(7, 0, &a, &b, &c, &d);
  if (__builtin_cpu_supports("sse4.1") && (b & bit_SHA)) found |= SHA;
  return found;
}

/* CPUID traps under a hypervisor, so ask once. */
static bool cpu_has(unsigned feature) {
  static atomic_uint features;
  unsigned known = atomic_load_explicit(&features, memory_order_relaxed);
  if (!known) atomic_store_explicit(&features, known = probe(), memory_order_relaxed);
  return known & feature;
}

/* `shani` has a kernel for one family. The others go to the widest vectors, if there are any. */
static const wlf_levels *lanes_of(const wlf_engine *engine, wlf_family family) {
  if (engine == &shani && family == WLF_SHA2_256) return &wlf_shani_sha2_256;
  if (engine != &avx2 && cpu_has(AVX512)) return avx512_lanes[family];
  return cpu_has(AVX2) ? avx2_lanes[family] : NULL;
}

/* A message is one stream, which cannot fill lanes. Every engine takes the best the CPU has. */
static void absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, const uint8_t *blocks,
                   size_t count) {
  wlf_absorber *best = wlf_portable_absorb;
  if (hash == WLF_SHA256 && cpu_has(SHA)) {
    best = wlf_shani_absorb;
  } else if (hash != WLF_KECCAK400 && cpu_has(AVX2) && cpu_has(BMI)) {
    best = hash == WLF_SHA256   ? wlf_bmi_sha256_absorb
           : hash == WLF_SHA512 ? wlf_bmi_sha512_absorb
                                : wlf_bmi_keccak_absorb;
  }
  best(ctx, hash, state, blocks, count);
}

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) {
  unsigned feature = engine == &avx2 ? AVX2 : engine == &avx512 ? AVX512 : SHA;
  if (!cpu_has(feature)) return WLF_ERR_UNSUPPORTED;
  ctx->levels = (wlf_levels){.absorb = absorb};
  if (ctx->params->hash == WLF_SHA256 && cpu_has(SHA)) {
    ctx->levels.whole.absorb_pair = wlf_shani_absorb_pair;
  }
  const wlf_levels *lanes = lanes_of(engine, ctx->params->family);
  if (lanes) wlf_lanes_bind(ctx, lanes);
  return WLF_OK;
}

const wlf_engine *const *wlf_cpu_engines(void) {
  static const wlf_engine *const engines[] = {&avx2, &avx512, &shani, NULL};
  return engines;
}

const wlf_engine *const *wlf_cpu_ranking(wlf_family family) {
  static const wlf_engine *const sha2_256[] = {&avx512, &shani, &avx2, NULL};
  static const wlf_engine *const others[] = {&avx512, &avx2, &shani, NULL};
  return family == WLF_SHA2_256 ? sha2_256 : others;
}
