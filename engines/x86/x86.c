#include "engines/x86/x86.h"

#include <cpuid.h>
#include <stdatomic.h>

#include "engines/lanes/lanes.h"
#include "engines/portable/portable.h"

WLF_LANES_TABLE(avx2_lanes, avx2);
WLF_LANES_TABLE(avx512_lanes, avx512);
extern const wlf_levels wlf_shani_sha2_256;

enum { PROBED = 1, AVX2 = 2, AVX512 = 4, SHA = 8 };

static unsigned probe(void) {
  unsigned a, b = 0, c, d, found = PROBED;
  __builtin_cpu_init(); /* these checks include the operating system's support */
  if (__builtin_cpu_supports("avx2")) found |= AVX2;
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl")) found |= AVX512;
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

/* A message is one stream, which vectors cannot help with and the SHA extensions can. */
static wlf_status bind(wlf_context *ctx, unsigned feature, const wlf_levels *lanes) {
  if (!cpu_has(feature)) return WLF_ERR_UNSUPPORTED;
  wlf_portable_bind(ctx);
  if (ctx->params->hash == WLF_SHA256 && cpu_has(SHA)) ctx->levels.absorb = wlf_shani_absorb;
  if (lanes) wlf_lanes_bind(ctx, lanes);
  return WLF_OK;
}

static wlf_status bind_avx2(wlf_context *ctx) {
  return bind(ctx, AVX2, avx2_lanes[ctx->params->family]);
}

static wlf_status bind_avx512(wlf_context *ctx) {
  return bind(ctx, AVX512, avx512_lanes[ctx->params->family]);
}

/* The other families go to the vectors, if there are any. */
static wlf_status bind_shani(wlf_context *ctx) {
  wlf_family family = ctx->params->family;
  if (family == WLF_SHA2_256) return bind(ctx, SHA, &wlf_shani_sha2_256);
  if (cpu_has(AVX512)) return bind(ctx, SHA, avx512_lanes[family]);
  return bind(ctx, SHA, cpu_has(AVX2) ? avx2_lanes[family] : NULL);
}

const wlf_engine wlf_engine_avx2 = {"avx2", bind_avx2};
const wlf_engine wlf_engine_avx512 = {"avx512", bind_avx512};
const wlf_engine wlf_engine_shani = {"shani", bind_shani};

const wlf_engine *wlf_x86_best(const wlf_params *params) {
  if (cpu_has(AVX512)) return &wlf_engine_avx512;
  if (cpu_has(SHA) && params->family == WLF_SHA2_256) return &wlf_engine_shani;
  if (cpu_has(AVX2)) return &wlf_engine_avx2;
  return cpu_has(SHA) ? &wlf_engine_shani : NULL;
}
