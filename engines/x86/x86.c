/* The x86-64 engines. */
#include <cpuid.h>
#include <stdatomic.h>

#include "engines/cpu.h"
#include "engines/lanes/lanes.h"
#include "engines/portable/portable.h"

WLF_BUILDS(avx2, ALL);
WLF_BUILDS(avx512, ALL);
WLF_BUILDS(avx2_sha512, TWO_HASHES);
WLF_BUILDS(avx512_sha512, TWO_HASHES);
WLF_BUILDS(sliced, SHAKE);
WLF_BUILDS(shani, SHA256);
WLF_BUILDS(shani_avx, SHA256);
wlf_absorber wlf_shani_absorb, wlf_bmi_sha256_absorb, wlf_bmi_sha512_absorb, wlf_bmi_keccak_absorb;
wlf_pair_absorber wlf_shani_absorb_pair, wlf_avx2_absorb_pair;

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

/* AVX's instructions of three operands spare the streams many copies. Some Atoms lack them. */
static const wlf_levels *streams(wlf_family family) {
  return !cpu_has(SHA) ? NULL : cpu_has(AVX2) ? shani_avx_builds[family] : shani_builds[family];
}

static void avx512_nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes, size_t count) {
  wlf_family family = ctx->params->family;
  wlf_split_nodes(avx512_builds[family], streams(family), ctx, tree, nodes, count);
}

static void sliced_nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes, size_t count) {
  wlf_family family = ctx->params->family;
  wlf_split_nodes(sliced_builds[family], avx2_builds[family], ctx, tree, nodes, count);
}

/* `shani` has kernels for SHA-256. Its other hashes go to the widest vectors, if there are any. */
static void bind_lanes(wlf_context *ctx, const wlf_engine *engine) {
  wlf_family family = ctx->params->family;
  bool is_widest = engine != &avx2 && cpu_has(AVX512);
  if (engine == &shani && streams(family)) {
    wlf_lanes_bind(ctx, streams(family));
  } else if (is_widest) {
    wlf_lanes_bind(ctx, avx512_builds[family]);
    if (streams(family)) ctx->levels.nodes = avx512_nodes;
  } else if (cpu_has(AVX2) && sliced_builds[family]) {
    wlf_lanes_bind(ctx, sliced_builds[family]);
    ctx->levels.nodes = sliced_nodes;
  } else if (cpu_has(AVX2)) {
    wlf_lanes_bind(ctx, avx2_builds[family]);
  }
  if (cpu_has(AVX2))
    wlf_lanes_bind(ctx, (is_widest ? avx512_sha512_builds : avx2_sha512_builds)[family]);
}

/* A message is one stream, which cannot fill lanes. Every engine takes the best the CPU has. */
static void absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, const uint8_t *blocks,
                   size_t count) {
  wlf_absorber *best = wlf_portable_absorb;
  if (hash == WLF_SHA256 && cpu_has(SHA)) {
    best = wlf_shani_absorb;
  } else if (cpu_has(AVX2) && cpu_has(BMI)) {
    if (hash == WLF_SHA256) best = wlf_bmi_sha256_absorb;
    if (hash == WLF_SHA512) best = wlf_bmi_sha512_absorb;
    if (hash == WLF_SHAKE128 || hash == WLF_SHAKE256) best = wlf_bmi_keccak_absorb;
  }
  best(ctx, hash, state, blocks, count);
}

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) {
  unsigned feature = engine == &avx2 ? AVX2 : engine == &avx512 ? AVX512 : SHA;
  if (!cpu_has(feature)) return WLF_ERR_UNSUPPORTED;
  ctx->levels = (wlf_levels){.absorb = absorb};
  if (ctx->params->hash == WLF_SHA256 && cpu_has(SHA)) {
    ctx->levels.whole.absorb_pair = wlf_shani_absorb_pair;
  } else if (sliced_builds[ctx->params->family] && cpu_has(AVX2)) {
    ctx->levels.whole.absorb_pair = wlf_avx2_absorb_pair;
  }
  bind_lanes(ctx, engine);
  return WLF_OK;
}

const wlf_engine *const *wlf_cpu_engines(void) {
  static const wlf_engine *const engines[] = {&avx2, &avx512, &shani, NULL};
  return engines;
}

const wlf_engine *const *wlf_cpu_ranking(wlf_family family) {
  static const wlf_engine *const sha256[] = {&avx512, &shani, &avx2, NULL};
  static const wlf_engine *const others[] = {&avx512, &avx2, &shani, NULL};
  return shani_builds[family] ? sha256 : others;
}
