/* A known-answer test, against an engine that its compiler, its CPU or an emulator gets wrong.
 *
 * Its key is a toy, with three chains of three steps, so that whole leaves cost little. */
#include "host/self_test.h"

#include "core/hash_stream.h"
#include "core/ots_secret.h"
#include "core/slh_dsa_kernel.h"
#include "core/slh_dsa_sign.h"
#include "host/roots.h"

enum {
  ROW = WLF_ROW,
  CHAINS = 3,
  VALUES = ROW + CHAINS /* a layer of a signature can start at each of the first ROW */
};

/* The first bytes of each family's digest. tests/host/test_self_test.py derives them from the
 * model. */
static const uint64_t answers[] = {
    [WLF_SHA2_256] = 0x848ccf777e68ae90,          [WLF_SHA2_512] = 0x44d252828f91b0b0,
    [WLF_SHAKE_256] = 0xa24c4f8a9d812b08,         [WLF_SHAKE_512] = 0x50a05bc402ff19b8,
    [WLF_SHA2_192] = 0xa3516590c685f838,          [WLF_SHAKE256_256] = 0x2e99ec60ff900e8d,
    [WLF_SHAKE256_192] = 0x61f6675ed1324cf2,      [WLF_KECCAK400_256] = 0xe0cf1eec8fec01de,
    [WLF_LMS_SHA256_M32] = 0x57d34d697857216c,    [WLF_LMS_SHA256_M24] = 0x79557387a23c81b4,
    [WLF_LMS_SHAKE_M32] = 0x8a4c6e8ef7a87bc2,     [WLF_LMS_SHAKE_M24] = 0x7eef10cbaec5cbfc,
    [WLF_SLH_DSA_SHA2_128] = 0x8d21389266fc3989,  [WLF_SLH_DSA_SHA2_192] = 0xb8ba0e9b601fbdb6,
    [WLF_SLH_DSA_SHA2_256] = 0x3e165649789d794a,  [WLF_SLH_DSA_SHAKE_128] = 0x8d90a86f6f14602e,
    [WLF_SLH_DSA_SHAKE_192] = 0x09459be2cbefd462, [WLF_SLH_DSA_SHAKE_256] = 0xbcc71a5a68977e3b,
};

/* A signer and its check would agree on a wrong pair, so it must give what `absorb` does. */
static bool pair_agrees(wlf_context *ctx, const wlf_hash_state *start, const uint8_t *data) {
  if (!ctx->levels.whole.absorb_pair) return true;
  wlf_hash_state pair[2] = {*start, *start}, alone[2] = {*start, *start};
  const uint8_t *const blocks[2] = {data, data + 1};
  ctx->levels.whole.absorb_pair(ctx->params->hash, (wlf_hash_state *[]){&pair[0], &pair[1]}, blocks,
                                2);
  for (size_t i = 0; i < 2; i++) wlf_absorb(ctx, ctx->params->hash, &alone[i], blocks[i], 2);
  return wlf_equal((const uint8_t *)pair, (const uint8_t *)alone, sizeof pair);
}

bool wlf_self_test(const wlf_engine *engine, wlf_family family) {
  wlf_private_key key = {0};
  bool has_fors = WLF_FAMILY_IS_SLH_DSA(family);
  wlf_status status =
      has_fors ? wlf_slh_dsa_params_of(&key.pub.params, (wlf_scheme)WLF_SLH_DSA_SCHEME(family, 1))
               : wlf_params_make(&key.pub.params, family, 5, 1, 4);
  if (status != WLF_OK) return false;
  for (uint8_t i = 0; i < WLF_MAX_N; i++) key.sk_seed[i] = i, key.pub.pub_seed[i] = (uint8_t)~i;
  wlf_context ctx;
  if (wlf_context_init(&ctx, engine, &key.pub, &key) != WLF_OK) return false;
  wlf_enter_tree(&ctx, 1, 0x0203040506);

  size_t n = key.pub.params.n;
  ctx.shape = (wlf_shape){.n = (uint8_t)n,
                          .height = 1,
                          .log_w = 2,
                          .len1 = CHAINS,
                          .len = CHAINS,
                          .path_at = CHAINS * n};
  WLF_ALIGNED uint8_t values[(VALUES + ROW) * WLF_MAX_N];
  uint8_t *roots = values + VALUES * n;
  wlf_leaves(&ctx, 0, ROW, values);
  wlf_ots_sign(&ctx, 0, (const uint8_t[WLF_MAX_N]){0}, values + ROW * n); /* the bare secrets */

  /* The leaves stand in for digests and signatures. The last goes the way of a lone signature. */
  wlf_signed_digest row[ROW];
  WLF_ALIGNED uint8_t ends[ROW * CHAINS * WLF_MAX_N];
  wlf_copy(roots, values, ROW * n);
  for (uint32_t i = 0; i < ROW; i++)
    row[i] = (wlf_signed_digest){values + i * n, roots + i * n, i & 1};
  wlf_roots(&ctx, row, ROW, ends);
  wlf_roots(&ctx, row + ROW - 1, 1, ends);
  if (has_fors)
    wlf_treehash(&ctx, (wlf_tree_id){WLF_FORS_TREE, 7}, wlf_fors_leaves, 0x10000, 5, NULL, values);

  wlf_hash_stream stream;
  uint8_t digest[WLF_MAX_N];
  wlf_public(&ctx)->message_begin(&ctx, &stream, values, 0);
  wlf_hash_update(&ctx, &stream, values, (VALUES + ROW) * n);
  wlf_hash_finish(&ctx, &stream, digest);
  if (!pair_agrees(&ctx, &stream.state, values)) return false;
  return ctx.status == WLF_OK && wlf_load_be64(digest) == answers[family];
}
