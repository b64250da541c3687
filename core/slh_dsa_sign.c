/* FORS and the hypertree. The digest alone chooses all of a signature's trees, so they are built
 * first, in any order and on any thread. Only then does any leaf sign a root. */
#include "core/slh_dsa_sign.h"

#include "core/merkle_cache.h"
#include "core/merkle_paths.h"
#include "core/ots_secret.h"
#include "core/scrub.h"
#include "core/slh_dsa_hash.h"
#include "core/slh_dsa_keys.h"
#include "core/slh_dsa_message.h"
#include "core/slh_dsa_verify.h"

static void prf(wlf_context *ctx, wlf_tree_id id, uint32_t major, uint32_t minor, uint8_t *out) {
  wlf_slh_dsa_hash(ctx, id, major, minor, ctx->secret->sk_seed, NULL, out);
}

static void secrets(wlf_context *ctx, const wlf_chains *chains) {
  for (uint32_t i = 0; i < wlf_batch_size(chains); i++) {
    prf(ctx, (wlf_tree_id){WLF_WOTS_PRF, chains->leaf}, chains->first + i, 0,
        chains->values + (size_t)i * wlf_set(ctx)->n);
  }
}

/* FIPS 205, algorithm 6. */
static void wots_pk_gen(wlf_context *ctx, uint32_t leaf, uint8_t *out) {
  wlf_hash_stream stream;
  wlf_slh_dsa_begin(ctx, &stream, (wlf_tree_id){WLF_WOTS_PK, leaf});
  wlf_ots_hash_ends(ctx, leaf, &stream, out);
}

static void wots_leaves(wlf_context *ctx, wlf_tree_id tree, uint32_t first, size_t count,
                        uint8_t *out) {
  (void)tree;
  wlf_leaves(ctx, first, count, out);
}

void wlf_fors_leaves(wlf_context *ctx, wlf_tree_id tree, uint32_t first, size_t count,
                     uint8_t *out) {
  const wlf_slh_dsa_kernel *kernel = wlf_levels_of(ctx).kernel;
  if (kernel) {
    kernel->fors_leaves(ctx, tree, first, count, out);
    return;
  }
  WLF_ALIGNED uint8_t secret[WLF_VALUE_BYTES];
  for (uint32_t i = 0; i < count; i++, out += wlf_set(ctx)->n) {
    prf(ctx, (wlf_tree_id){WLF_FORS_PRF, tree.leaf}, 0, first + i, secret);
    wlf_slh_dsa_hash(ctx, tree, 0, first + i, secret, NULL, out);
  }
  wlf_wipe(secret, sizeof secret);
  wlf_scrub(ctx);
}

/* One computation of what is signed: the FORS key, and then each layer's root. */
typedef struct roots {
  WLF_ALIGNED uint8_t fors_trees[WLF_FORS_TREES * WLF_VALUE_BYTES];
  uint8_t below[1 + WLF_SLH_DSA_LAYERS][WLF_VALUE_BYTES];
} roots;

typedef struct job {
  const uint8_t *digest;
  uint8_t *signature;
  uint32_t layers; /* that are not in the cache */
  uint32_t passes;
  roots roots[2];
} job;

static uint8_t *fors_part(const wlf_context *ctx, uint8_t *signature, uint32_t tree) {
  return signature + wlf_set(ctx)->n + tree * wlf_fors_tree_bytes(wlf_set(ctx));
}

/* Builds one tree of one pass, and the first pass's path. The layers come first, since they take
 * longest. Each part finds its address anew, so that no single fault can move two alike. */
static void build_tree(wlf_context *ctx, void *argument, size_t number) {
  job *j = argument;
  const wlf_params *p = wlf_set(ctx);
  uint32_t pass = (uint32_t)number % j->passes, i = (uint32_t)number / j->passes;
  wlf_forget_prefix(ctx);
  if (i < j->layers) {
    uint32_t leaf = wlf_slh_dsa_locate(ctx, j->digest, i);
    uint8_t *path = j->signature + wlf_shape_of(ctx).at + wlf_shape_of(ctx).path_at;
    wlf_treehash(ctx, WLF_MERKLE_TREE, wots_leaves, leaf, p->tree_height, pass == 0 ? path : NULL,
                 j->roots[pass].below[i + 1]);
  } else {
    const wlf_tree_id trees = {WLF_FORS_TREE, wlf_slh_dsa_locate(ctx, j->digest, 0)};
    uint8_t *path = fors_part(ctx, j->signature, i -= j->layers) + p->n;
    wlf_treehash(ctx, trees, wlf_fors_leaves, wlf_fors_index(ctx, j->digest, i), p->fors.a,
                 pass == 0 ? path : NULL, j->roots[pass].fors_trees + (size_t)i * p->n);
  }
}

static void read_cached_tree(wlf_context *ctx, wlf_paths *cache, job *j, uint32_t layer) {
  uint32_t leaf = wlf_slh_dsa_locate(ctx, j->digest, layer);
  const wlf_shape s = wlf_shape_of(ctx);
  const uint8_t *root = wlf_cache_tree(cache, ctx, leaf, j->signature + s.at + s.path_at);
  for (uint32_t pass = 0; pass < j->passes; pass++)
    wlf_copy(j->roots[pass].below[layer + 1], root, s.n);
}

static void build_trees(wlf_context *ctx, wlf_paths *cache, job *j) {
  const wlf_params *p = wlf_set(ctx);
  for (uint32_t layer = j->layers; layer < p->d; layer++) read_cached_tree(ctx, cache, j, layer);
  wlf_share(ctx, build_tree, j, (size_t)(j->passes * (j->layers + p->fors.k)));
  for (roots *r = j->roots; r < j->roots + j->passes; r++) {
    const wlf_tree_id id = {WLF_FORS_ROOTS, wlf_slh_dsa_locate(ctx, j->digest, 0)};
    wlf_forget_prefix(ctx);
    wlf_slh_dsa_t(ctx, id, r->fors_trees, (size_t)p->fors.k * p->n, r->below[0]);
  }
}

/* The secrets of algorithm 16. */
static void fors_sign(wlf_context *ctx, const job *j) {
  const wlf_tree_id id = {WLF_FORS_PRF, wlf_slh_dsa_locate(ctx, j->digest, 0)};
  for (uint32_t i = 0; i < wlf_set(ctx)->fors.k && ctx->status == WLF_OK; i++) {
    prf(ctx, id, 0, wlf_fors_index(ctx, j->digest, i), fors_part(ctx, j->signature, i));
  }
  wlf_scrub(ctx);
}

static void expect(wlf_context *ctx, const uint8_t *a, const uint8_t *b) {
  if (!wlf_equal(a, b, wlf_set(ctx)->n)) wlf_fail(ctx, WLF_ERR_FAULT);
}

/* Algorithm 12. Each leaf signs a root of the first pass, and must lead to one of the second. So
 * the passes are compared twice, and no single skipped check lets a wrong root be signed. */
static void sign_checked(wlf_context *ctx, const job *j) {
  const roots *first = &j->roots[0], *second = &j->roots[1];
  uint32_t d = wlf_set(ctx)->d;
  WLF_ALIGNED uint8_t fors_key[WLF_VALUE_BYTES];
  for (uint32_t i = 0; i < d; i++) expect(ctx, first->below[i], second->below[i]);
  expect(ctx, second->below[d], ctx->key->root);
  fors_sign(ctx, j);
  if (ctx->status != WLF_OK) return;
  wlf_fors_key_from_signature(ctx, j->digest, j->signature, fors_key);
  expect(ctx, fors_key, second->below[0]);
  for (uint32_t layer = 0; layer < d; layer++) {
    uint32_t leaf = wlf_slh_dsa_locate(ctx, j->digest, layer);
    wlf_sign_link(ctx, leaf, first->below[layer], second->below[layer + 1],
                  j->signature + wlf_shape_of(ctx).at);
  }
}

static void sign_unchecked(wlf_context *ctx, const job *j) {
  fors_sign(ctx, j);
  for (uint32_t layer = 0; layer < wlf_set(ctx)->d; layer++) {
    uint32_t leaf = wlf_slh_dsa_locate(ctx, j->digest, layer);
    wlf_sign_layer(ctx, leaf, j->roots[0].below[layer], j->signature + wlf_shape_of(ctx).at);
  }
}

void wlf_slh_dsa_sign_digest(wlf_context *ctx, wlf_paths *cache, const uint8_t *digest,
                             uint8_t *signature, bool is_checked) {
  if (cache && !wlf_cache_serves(cache, ctx)) return;
  if (wlf_levels_of(ctx).whole.signing) {
    wlf_levels_of(ctx).whole.signing->hypertree(ctx, digest, signature);
    return;
  }
  job j = {.digest = digest,
           .signature = signature,
           .layers = cache ? wlf_lowest_cached_layer(ctx->params) : wlf_set(ctx)->d,
           .passes = is_checked ? 2 : 1};
  build_trees(ctx, cache, &j);
  (is_checked ? sign_checked : sign_unchecked)(ctx, &j);
}

/* No device stores such a key. */
static wlf_status decode_set(wlf_params *params, wlf_scheme scheme, const uint8_t *bytes) {
  (void)params, (void)scheme, (void)bytes;
  return WLF_ERR_PARAMS;
}

const wlf_secret_half wlf_slh_dsa_secret = {
    .seed_bytes = wlf_slh_dsa_seed_bytes,
    .take_seeds = wlf_slh_dsa_take_seeds,
    .decode_set = decode_set,
    .secrets = secrets,
    .leaf = wots_pk_gen,
    .sign_layer = wlf_ots_sign,
};
