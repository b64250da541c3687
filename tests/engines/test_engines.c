/* Every kernel against the portable engine, and threads. */
#include "engines/lanes/lanes.h"
#include "engines/portable/portable.h"
#include "host/self_test.h"
#include "tests/support/fixture.h"

#ifdef WLF_STAND_INS

#include "tests/engines/modelled.h"

/* AVX-512's kernels, compiled without its instructions. */
WLF_BUILDS(wide, ALL);

static void wide_nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes, size_t count) {
  wlf_family family = ctx->params->family;
  wlf_split_nodes(wide_builds[family], modelled_builds[family], ctx, tree, nodes, count);
}

/* A CPU with the SHA extensions would never reach this. */
wlf_absorber wlf_bmi_sha256_absorb;

static wlf_status bind_wide(wlf_context *ctx, const wlf_engine *engine) {
  wlf_portable_bind(ctx, engine);
  bool has_bmi = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
  if (ctx->params->hash == WLF_SHA256 && has_bmi) ctx->levels.absorb = wlf_bmi_sha256_absorb;
  wlf_lanes_bind(ctx, wide_builds[ctx->params->family]);
  if (ctx->levels.nodes && modelled_builds[ctx->params->family]) ctx->levels.nodes = wide_nodes;
  return WLF_OK;
}

/* A CPU with AVX2 would never reach these. */
WLF_BUILDS(shani, SHA256);

static wlf_status bind_without_avx(wlf_context *ctx, const wlf_engine *engine) {
  wlf_portable_bind(ctx, engine);
  wlf_lanes_bind(ctx, shani_builds[ctx->params->family]);
  return WLF_OK;
}

static const wlf_engine wide = {"wide", bind_wide}, without_avx = {"no AVX", bind_without_avx};

#endif

static void check_same(const fixture *expected, const wlf_engine *engine, uint64_t index) {
  fixture f;
  CHECK(wlf_self_test(engine, expected->key.pub.params.family));
  fixture_open_set(&f, expected->key.pub.params, engine, expected->key.derivation, NULL);
  CHECK(memcmp(f.key.pub.root, expected->key.pub.root, WLF_MAX_N) == 0);
  CHECK(fixture_sign(&f, index) == WLF_OK && fixture_verify(&f) == WLF_VALID);
  CHECK(memcmp(f.signature, expected->signature, f.size) == 0);
  fixture_close(&f);
}

static void engines_agree_on(wlf_params params, wlf_derivation derivation) {
  wlf_family family = params.family;
  uint64_t index = (UINT64_C(1) << params.h) - 2;
  fixture expected;
  CHECK(wlf_self_test(wlf_engine_portable(), family));
  fixture_open_set(&expected, params, wlf_engine_portable(), derivation, NULL);
  CHECK(fixture_sign(&expected, index) == WLF_OK);

#ifdef WLF_STAND_INS
  check_same(&expected, &wide, index);
  if (modelled_builds[family]) {
    check_same(&expected, &modelled, index);
    if (wlf_engine_available(wlf_engine_at(3))) check_same(&expected, &without_avx, index);
  }
#endif
  for (size_t i = 1; wlf_engine_at(i); i++) {
    const wlf_engine *engine = wlf_engine_at(i);
    if (wlf_engine_available(engine)) {
      check_same(&expected, engine, index);
    } else {
      CHECK(wlf_keygen(engine, &expected.key, expected.paths) == WLF_ERR_UNSUPPORTED);
    }
  }
  fixture_close(&expected);
}

static void engines_agree(wlf_family family, unsigned h, unsigned d, unsigned w,
                          wlf_derivation derivation) {
  wlf_params params;
  CHECK(wlf_params_make(&params, family, h, d, w) == WLF_OK);
  engines_agree_on(params, derivation);
}

static uint64_t leaves_seen, leaves_allowed;

static bool progress(void *user, uint64_t leaves) {
  (void)user;
  return (leaves_seen += leaves) <= leaves_allowed;
}

static void threads_report_every_leaf_and_can_be_stopped(void) {
  static const char name[] = "XMSSMT-SHA2_14/2_256_w4";
  fixture alone, together;
  fixture_open(&alone, name, wlf_engine_portable(), WLF_SP800_208, NULL);
  wlf_engine *pool = wlf_thread_pool_new(wlf_engine_best(&alone.key.pub.params), 3, progress, NULL);
  leaves_allowed = 130;
  fixture_open(&together, name, pool, WLF_SP800_208, NULL);
  CHECK(leaves_seen == 128 && memcmp(alone.key.pub.root, together.key.pub.root, 32) == 0);

  CHECK(fixture_sign(&together, 1) == WLF_ERR_CANCELLED && fixture_signature_is_zero(&together));
  leaves_allowed = UINT64_MAX;
  CHECK(fixture_sign(&together, 2) == WLF_OK && fixture_verify(&together) == WLF_VALID);
  wlf_thread_pool_free(pool);
  fixture_close(&alone);
  fixture_close(&together);
}

int main(void) {
  for (wlf_family family = WLF_SHA2_256; family <= WLF_SHAKE256_192; family++) {
    engines_agree(family, 4, 1, 16, WLF_SP800_208);
    engines_agree(family, 2, 2, 2, WLF_LEGACY);
  }
  for (wlf_family family = WLF_LMS_SHA256_M32; family <= WLF_LMS_SHAKE_M24; family++) {
    engines_agree(family, 5, 1, 16, WLF_SP800_208);
    engines_agree(family, 10, 2, 2, WLF_SP800_208);
  }
  for (wlf_family family = WLF_SLH_DSA_SHA2_128; family <= WLF_SLH_DSA_SHAKE_256; family++) {
    engines_agree_on(smallest_set(family, 1, 16),
                     WLF_SP800_208); /* the self-test fills the lanes */
  }
  engines_agree(WLF_KECCAK400_256, 4, 1, 4, WLF_SP800_208);
  engines_agree(WLF_SHA2_192, 1, 1, 256, WLF_SP800_208);
  engines_agree(WLF_SHAKE256_192, 34, 34, 4, WLF_SP800_208);
  threads_report_every_leaf_and_can_be_stopped();
}
