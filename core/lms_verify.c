#include "core/lms_verify.h"

#include "core/lms_hash.h"
#include "core/lms_keys.h"
#include "core/lms_levels.h"
#include "core/lms_ots.h"
#include "core/merkle_tree.h"
#include "core/ots_chains.h"

static size_t signature_bytes(const wlf_params *params) {
  const wlf_shape bottom = wlf_shape_at(params, 0);
  return wlf_lms_is_whole(wlf_known(params)) ? bottom.at + bottom.bytes : 0;
}

/* The inner loop of RFC 8554, algorithms 1, 3 and 4b. */
static void lms_chains(wlf_context *ctx, wlf_chains *chains) {
  const uint8_t *identifier = wlf_lms_identifier(ctx);
  uint8_t *value = chains->values;
  for (uint32_t i = 0; i < wlf_batch_size(chains); i++, value += wlf_set(ctx)->n) {
    wlf_steps steps = wlf_next_steps(ctx, chains, i);
    for (uint8_t j = (uint8_t)steps.start; j < (uint8_t)steps.stop; j++) {
      wlf_lms_hash(ctx, identifier, chains->leaf, (unsigned)(chains->first + i), &j, 1, value,
                   value);
    }
  }
}

static void lms_nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes, size_t count) {
  (void)tree;
  for (const wlf_node *node = nodes; node < nodes + count; node++) {
    wlf_lms_hash(ctx, wlf_lms_identifier(ctx),
                 wlf_lms_node_number(ctx, node->height + 1, node->index), WLF_D_INTR, node->left,
                 wlf_set(ctx)->n, node->right, node->parent);
  }
}

/* RFC 8554, algorithm 6a, steps 3 and 4. */
static void root_from_digest(wlf_context *ctx, wlf_hash_stream *stream, uint32_t q,
                             const uint8_t *signature, uint8_t *node) {
  const wlf_verifying *own = wlf_levels_of(ctx).whole.verifying;
  if (own) {
    own->layer(ctx, q, signature, node);
    return;
  }
  wlf_lmots_candidate(ctx, stream, q, signature, node);
  wlf_lms_leaf(ctx, stream, q, node, wlf_set(ctx)->n, node);
  wlf_merkle_climb(ctx, q, signature + wlf_shape_of(ctx).path_at, node);
}

/* Whether an LMS signature names the types of the context's layer. */
static bool has_types(const wlf_context *ctx, const uint8_t *signature) {
  const wlf_params *p = wlf_set(ctx);
  const wlf_lms_types types = p->types[p->d == 1 ? 0 : p->d - 1 - ctx->layer];
  return wlf_load_be32(signature + WLF_LMOTS_TYPE_AT) == types.lmots &&
         wlf_load_be32(signature + wlf_shape_of(ctx).path_at - 4) == types.lms;
}

/* An upper layer signs the public key at its own end. If any of its fields is wrong, it leads to a
 * root of zeroes. */
static void root_from_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *layer, uint8_t *node) {
  const wlf_shape s = wlf_shape_of(ctx);
  wlf_hash_stream stream;
  bool is_sound = true;
  if (s.below > 0) {
    size_t key_bytes = WLF_LMS_ROOT_AT + (size_t)s.n;
    const uint8_t *lower = layer + s.bytes - key_bytes;
    is_sound = wlf_load_be32(layer) == leaf && has_types(ctx, layer) &&
               wlf_equal(lower + WLF_LMS_ROOT_AT, node, s.n);
    wlf_lms_message_begin(ctx, &stream, wlf_lms_identifier(ctx), leaf, layer + WLF_LMS_C_AT);
    wlf_hash_update(ctx, &stream, lower, key_bytes);
    wlf_hash_finish(ctx, &stream, node);
  }
  root_from_digest(ctx, &stream, leaf, layer, node);
  if (!is_sound) wlf_zero(node, s.n);
}

static void message_begin(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *c, uint64_t q) {
  wlf_lms_message_begin(ctx, stream, ctx->key->pub_seed, (uint32_t)q, c);
}

#ifndef WLF_FIXED_SET
/* Such a key tells all that there is to know of its signatures. lms_levels.c has the others. */
static bool is_one_tree(const wlf_params *params) { return params->d == 1 && params->standard; }
#endif

/* With verify_finish: RFC 8554, algorithm 6a. */
static void verify_begin(wlf_context *ctx, wlf_verifier *verifier) {
#ifndef WLF_FIXED_SET
  if (!is_one_tree(ctx->params)) {
    wlf_hss_verify_begin(ctx, verifier);
    return;
  }
#endif
  const uint8_t *signature = verifier->signature + 4;
  uint32_t q = wlf_load_be32(signature);
  verifier->index = q;
  if (wlf_load_be32(verifier->signature) != 0 || !has_types(ctx, signature)) {
    ctx->status = WLF_ERR_MISMATCH;
  } else if (q >= UINT32_C(1) << wlf_shape_of(ctx).height) {
    ctx->status = WLF_ERR_INDEX;
  } else if (wlf_whole_verifying(ctx)) {
    wlf_whole_verifying(ctx)->begin(ctx, &verifier->message, q, signature + WLF_LMS_C_AT);
  } else {
    message_begin(ctx, &verifier->message, signature + WLF_LMS_C_AT, q);
  }
}

static void verify_finish(wlf_context *ctx, wlf_verifier *verifier, uint8_t *root) {
#ifndef WLF_FIXED_SET
  if (!is_one_tree(ctx->params)) {
    wlf_hss_verify_finish(ctx, verifier, root);
    return;
  }
#endif
  const wlf_verifying *whole = wlf_whole_verifying(ctx);
  if (whole) {
    wlf_take_verdict(ctx, whole->finish(ctx, &verifier->message, verifier->signature + 4, root));
    return;
  }
  wlf_hash_finish(ctx, &verifier->message, root);
  root_from_digest(ctx, &verifier->message, (uint32_t)verifier->index, verifier->signature + 4,
                   root);
}

const wlf_public_half wlf_lms_public = {
    .key_bytes = wlf_lms_key_bytes,
    .decode_key = wlf_lms_decode_key,
    .encode_key = wlf_lms_encode_key,
    .signature_bytes = signature_bytes,
#ifndef WLF_FIXED_SET
    .shape = wlf_lms_shape,
    .shares_lanes = is_one_tree,
#endif
    .chains = lms_chains,
    .nodes = lms_nodes,
    .root_from_layer = root_from_layer,
    .message_begin = message_begin,
    .verify_begin = verify_begin,
    .verify_finish = verify_finish,
};
