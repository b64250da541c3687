#include "core/slh_dsa_verify.h"

#include "core/merkle_tree.h"
#include "core/ots_chains.h"
#include "core/slh_dsa_hash.h"
#include "core/slh_dsa_keys.h"
#include "core/slh_dsa_message.h"
#include "core/verifier.h"

static size_t signature_bytes(const wlf_params *params) {
  return wlf_shape_at(params, wlf_known(params)->d).at;
}

/* FIPS 205, algorithm 5. */
static void slh_dsa_chains(wlf_context *ctx, wlf_chains *chains) {
  uint8_t *value = chains->values;
  for (uint32_t i = 0; i < wlf_batch_size(chains); i++, value += wlf_set(ctx)->n) {
    wlf_steps steps = wlf_next_steps(ctx, chains, i);
    for (uint8_t j = (uint8_t)steps.start; j < (uint8_t)steps.stop; j++) {
      wlf_slh_dsa_hash(ctx, (wlf_tree_id){WLF_WOTS_HASH, chains->leaf}, chains->first + i, j, value,
                       NULL, value);
    }
  }
}

static void slh_dsa_nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes, size_t count) {
  for (const wlf_node *node = nodes; node < nodes + count; node++) {
    wlf_slh_dsa_hash(ctx, tree, node->height + 1, node->index, node->left, node->right,
                     node->parent);
  }
}

/* A signature's bytes that are yet to be read, in memory or else in a stream. */
typedef struct rest {
  const uint8_t *at;
  const wlf_signature_stream *stream;
} rest;

WLF_OUTLINED static void take(wlf_context *ctx, void *source, uint8_t *to, size_t size) {
  rest *from = source;
  if (!from->stream) {
    wlf_copy(to, from->at, size);
    from->at += size;
  } else if (ctx->status != WLF_OK || !from->stream->read(from->stream->user, to, size)) {
    wlf_zero(to, size);
    wlf_fail(ctx, WLF_ERR_LENGTH);
  }
}

/* wlf_merkle_climb, in any tree and on a path that comes a node at a time. */
static void climb(wlf_context *ctx, rest *from, wlf_tree_id tree, uint32_t top, uint32_t index,
                  uint8_t *node) {
  WLF_ALIGNED uint8_t sibling[WLF_VALUE_BYTES];
  for (uint32_t height = 0; height < top; height++, index >>= 1) {
    take(ctx, from, sibling, wlf_set(ctx)->n);
    const wlf_node parent = wlf_parent_of(node, sibling, height, index);
    wlf_nodes(ctx, tree, &parent, 1);
  }
}

/* Climbs all the trees of FORS a level at a time, which fills an engine's lanes. */
static void hash_fors_roots_abreast(wlf_context *ctx, wlf_hash_stream *stream, rest *from,
                                    wlf_tree_id trees, const uint8_t *digest) {
  const wlf_params *p = wlf_set(ctx);
  const size_t tree_bytes = wlf_fors_tree_bytes(p);
  WLF_ALIGNED uint8_t roots[WLF_FORS_TREES * WLF_VALUE_BYTES] = {0};
  uint32_t indices[WLF_FORS_TREES];
  wlf_node row[WLF_FORS_TREES];
  for (size_t i = 0; i < p->fors.k; i++) {
    indices[i] = wlf_fors_index(ctx, digest, (uint32_t)i);
    wlf_slh_dsa_hash(ctx, trees, 0, indices[i], from->at + i * tree_bytes, NULL, roots + i * p->n);
  }
  for (uint32_t height = 0; height < p->fors.a; height++) {
    const uint8_t *sibling = from->at + (size_t)(1 + height) * p->n;
    for (size_t i = 0; i < p->fors.k; i++) {
      row[i] =
          wlf_parent_of(roots + i * p->n, sibling + i * tree_bytes, height, indices[i] >> height);
    }
    wlf_nodes(ctx, trees, row, p->fors.k);
  }
  wlf_hash_update(ctx, stream, roots, (size_t)p->fors.k * p->n);
  from->at += p->fors.k * tree_bytes;
}

/* Algorithm 17. Here and below, `stream` is only room. */
static void fors_pk_from_sig(wlf_context *ctx, wlf_hash_stream *stream, rest *from,
                             const uint8_t *digest, uint8_t *node) {
  const wlf_params *p = wlf_set(ctx);
  const wlf_tree_id trees = {WLF_FORS_TREE, wlf_slh_dsa_locate(ctx, digest, 0)};
  wlf_slh_dsa_begin(ctx, stream, (wlf_tree_id){WLF_FORS_ROOTS, trees.leaf});
  if (WLF_BATCH >= WLF_FORS_TREES && !from->stream) {
    hash_fors_roots_abreast(ctx, stream, from, trees, digest);
  } else {
    for (uint32_t i = 0; i < p->fors.k; i++) {
      uint32_t index = wlf_fors_index(ctx, digest, i);
      take(ctx, from, node, p->n);
      wlf_slh_dsa_hash(ctx, trees, 0, index, node, NULL, node);
      climb(ctx, from, trees, p->fors.a, index, node);
      wlf_hash_update(ctx, stream, node, p->n);
    }
  }
  wlf_hash_finish(ctx, stream, node);
}

/* Algorithms 8 and 11. */
static void xmss_pk_from_sig(wlf_context *ctx, wlf_hash_stream *stream, rest *from, uint32_t leaf,
                             uint8_t *node) {
  WLF_ALIGNED uint8_t values[WLF_BATCH * WLF_VALUE_BYTES];
  wlf_chains chains = {.leaf = leaf, .values = values, .from = node};
  wlf_slh_dsa_begin(ctx, stream, (wlf_tree_id){WLF_WOTS_PK, leaf});
  while (wlf_next_batch(ctx, &chains)) {
    size_t size = (size_t)wlf_batch_size(&chains) * wlf_set(ctx)->n;
    take(ctx, from, values, size);
    wlf_advance_chains(ctx, &chains);
    wlf_hash_update(ctx, stream, values, size);
  }
  wlf_hash_finish(ctx, stream, node);
  climb(ctx, from, WLF_MERKLE_TREE, wlf_shape_of(ctx).height, leaf, node);
}

void wlf_fors_key_from_signature(wlf_context *ctx, const uint8_t *digest, const uint8_t *signature,
                                 uint8_t *key) {
  wlf_hash_stream stream;
  fors_pk_from_sig(ctx, &stream, &(rest){.at = signature + wlf_set(ctx)->n}, digest, key);
}

static void root_from_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *layer, uint8_t *node) {
  wlf_hash_stream stream;
  xmss_pk_from_sig(ctx, &stream, &(rest){.at = layer}, leaf, node);
}

/* Starts H_msg on as much of M' as is known. */
static void begin_digest(wlf_context *ctx, wlf_verifier *verifier, const uint8_t *prehashed) {
  if (wlf_whole_verifying(ctx)) {
    wlf_whole_verifying(ctx)->begin(ctx, &verifier->message, 0, verifier->signature);
  } else {
    wlf_slh_dsa_message_begin(ctx, &verifier->message, verifier->signature, 0);
  }
  wlf_slh_dsa_encode(ctx, &verifier->message, verifier->slh_dsa.mode, prehashed);
}

/* With verify_finish: algorithms 24 and 25, 20 and 13. */
static void verify_begin(wlf_context *ctx, wlf_verifier *verifier) {
  if (wlf_is_pure(verifier->slh_dsa.mode)) {
    begin_digest(ctx, verifier, NULL);
  } else {
    wlf_prehash_begin(&verifier->message, verifier->slh_dsa.mode);
  }
}

static void verify_finish(wlf_context *ctx, wlf_verifier *verifier, uint8_t *root) {
  wlf_hash_stream *stream = &verifier->message;
  WLF_ALIGNED uint8_t digest[WLF_DIGEST_BYTES];
  if (!wlf_is_pure(verifier->slh_dsa.mode)) {
    wlf_prehash_finish(ctx, stream, verifier->slh_dsa.mode, digest);
    begin_digest(ctx, verifier, digest);
  }
  rest from = {verifier->signature + wlf_set(ctx)->n, verifier->slh_dsa.stream};
  if (wlf_whole_verifying(ctx)) {
    wlf_take_verdict(ctx, wlf_whole_verifying(ctx)->hypertree(ctx, stream, take, &from, root));
    return;
  }
  wlf_slh_dsa_message_finish(ctx, stream, verifier->signature, digest);
  fors_pk_from_sig(ctx, stream, &from, digest, root);
  for (uint32_t layer = 0; layer < wlf_set(ctx)->d; layer++) {
    xmss_pk_from_sig(ctx, stream, &from, wlf_slh_dsa_locate(ctx, digest, layer), root);
  }
}

static wlf_status start_in_mode(wlf_verifier *verifier) {
  verifier->status = wlf_slh_dsa_check_mode(&verifier->key->params, verifier->slh_dsa.mode);
  return verifier->status == WLF_OK ? wlf_verifier_start(verifier) : verifier->status;
}

wlf_status wlf_slh_dsa_verify_begin(wlf_verifier *verifier, const wlf_engine *engine,
                                    const wlf_public_key *key, const wlf_slh_dsa_mode *mode,
                                    const uint8_t *signature, size_t size) {
  *verifier = (wlf_verifier){
      .engine = engine, .key = key, .signature = signature, .size = size, .slh_dsa = {mode, NULL}};
  return start_in_mode(verifier);
}

wlf_status wlf_slh_dsa_verify_stream(wlf_verifier *verifier, const wlf_engine *engine,
                                     const wlf_public_key *key, const wlf_slh_dsa_mode *mode,
                                     wlf_signature_stream *stream) {
  *verifier = (wlf_verifier){
      .engine = engine, .key = key, .signature = stream->randomiser, .slh_dsa = {mode, stream}};
  if (wlf_is_slh_dsa(key->params.scheme) &&
      stream->read(stream->user, stream->randomiser, wlf_known(&key->params)->n)) {
    verifier->size = signature_bytes(&key->params);
  }
  return start_in_mode(verifier);
}

#ifndef WLF_FIXED_SET
/* Each signature goes through trees of its own. */
static bool shares_lanes(const wlf_params *params) { return (void)params, false; }
#endif

const wlf_public_half wlf_slh_dsa_public = {
    .key_bytes = wlf_slh_dsa_key_bytes,
    .decode_key = wlf_slh_dsa_decode_key,
    .encode_key = wlf_slh_dsa_encode_key,
    .signature_bytes = signature_bytes,
#ifndef WLF_FIXED_SET
    .shape = wlf_slh_dsa_shape,
    .shares_lanes = shares_lanes,
#endif
    .chains = slh_dsa_chains,
    .nodes = slh_dsa_nodes,
    .root_from_layer = root_from_layer,
    .message_begin = wlf_slh_dsa_message_begin,
    .verify_begin = verify_begin,
    .verify_finish = verify_finish,
};
