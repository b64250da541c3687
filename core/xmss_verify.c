#include "core/xmss_verify.h"

#include "core/merkle_tree.h"
#include "core/ots_chains.h"
#include "core/xmss_hash.h"
#include "core/xmss_keys.h"
#include "core/xmss_ltree.h"

static size_t signature_bytes(const wlf_params *params) {
  const wlf_params *p = wlf_known(params);
  return p->index_bytes + (1 + (size_t)p->d * p->len + p->h) * p->n;
}

/* RFC 8391, algorithm 2. */
static void xmss_chains(wlf_context *ctx, wlf_chains *chains) {
  uint8_t *value = chains->values;
  for (uint32_t i = 0; i < chains->count; i++, value += wlf_set(ctx)->n) {
    WLF_ALIGNED uint8_t adrs[WLF_ADRS_BYTES];
    wlf_steps steps = wlf_next_steps(ctx, chains, i);
    volatile uint8_t stop = (uint8_t)steps.stop; /* a glitched register would allow 2^32 steps */
    wlf_xmss_adrs(ctx, (wlf_tree_id){WLF_ADRS_OTS, chains->leaf}, chains->first + i, 0, adrs);
    for (uint32_t step = steps.start; step < stop; step++) {
      adrs[WLF_ADRS_MINOR + 3] = (uint8_t)step;
      wlf_xmss_thash(ctx, WLF_F, adrs, value, value);
    }
  }
}

/* RFC 8391, algorithm 7. */
static void xmss_nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes, size_t count) {
  size_t n = wlf_set(ctx)->n;
  WLF_ALIGNED uint8_t adrs[WLF_ADRS_BYTES], children[2 * WLF_VALUE_BYTES];
  for (const wlf_node *node = nodes; node < nodes + count; node++) {
    wlf_xmss_adrs(ctx, tree, node->height, node->index, adrs);
    wlf_copy(wlf_copy(children, node->left, n), node->right, n);
    wlf_xmss_thash(ctx, WLF_H, adrs, children, node->parent);
  }
}

/* RFC 8391, algorithms 6 and 8. */
static void leaf_from_signature(wlf_context *ctx, uint32_t leaf, const uint8_t *signature,
                                uint8_t *node) {
  size_t n = wlf_set(ctx)->n;
  WLF_ALIGNED uint8_t values[WLF_BATCH * WLF_VALUE_BYTES];
  wlf_chains chains = {.leaf = leaf, .values = values, .from = node};
  wlf_ltree ltree;
  while (wlf_next_batch(ctx, &chains)) {
    wlf_copy(values, signature + chains.first * n, (size_t)chains.count * n);
    wlf_advance_chains(ctx, &chains);
    wlf_ltree_add(ctx, &ltree, &chains);
  }
  wlf_copy(node, values, n);
}

/* RFC 8391, algorithm 13. */
static void root_from_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *layer, uint8_t *node) {
  const wlf_verifying *own = wlf_levels_of(ctx).whole.verifying;
  if (own) {
    own->layer(ctx, leaf, layer, node);
    return;
  }
  leaf_from_signature(ctx, leaf, layer, node);
  wlf_merkle_climb(ctx, leaf, layer + wlf_shape_of(ctx).path_at, node);
}

/* With verify_finish: RFC 8391, algorithms 14 and 17. */
static void verify_begin(wlf_context *ctx, wlf_verifier *verifier) {
  const wlf_params *p = wlf_set(ctx);
  const uint8_t *r = verifier->signature + p->index_bytes;
  for (const uint8_t *at = verifier->signature; at < r; at++) {
    verifier->index = verifier->index << 8 | *at;
  }
  if (verifier->index >> p->h != 0) {
    ctx->status = WLF_ERR_INDEX;
  } else if (wlf_whole_verifying(ctx)) {
    wlf_whole_verifying(ctx)->begin(ctx, &verifier->message, verifier->index, r);
  } else {
    wlf_xmss_message_begin(ctx, &verifier->message, r, verifier->index);
  }
}

static void verify_finish(wlf_context *ctx, wlf_verifier *verifier, uint8_t *root) {
  const wlf_verifying *whole = wlf_whole_verifying(ctx);
  if (whole) {
    const uint8_t *layer = verifier->signature + wlf_shape_of(ctx).at;
    wlf_take_verdict(ctx, whole->finish(ctx, &verifier->message, layer, root));
    return;
  }
  wlf_hash_finish(ctx, &verifier->message, root);
  for (uint32_t layer = 0; layer < wlf_set(ctx)->d; layer++) {
    uint32_t leaf = wlf_locate(ctx, verifier->index, layer);
    wlf_follow_layer(ctx, leaf, verifier->signature + wlf_shape_of(ctx).at, root);
  }
}

#ifndef WLF_FIXED_SET
static bool shares_lanes(const wlf_params *params) { return (void)params, true; }
#endif

const wlf_public_half wlf_xmss_public = {
    .key_bytes = wlf_xmss_key_bytes,
    .decode_key = wlf_xmss_decode_key,
    .encode_key = wlf_xmss_encode_key,
    .signature_bytes = signature_bytes,
#ifndef WLF_FIXED_SET
    .shape = wlf_xmss_shape,
    .shares_lanes = shares_lanes,
#endif
    .chains = xmss_chains,
    .nodes = xmss_nodes,
    .root_from_layer = root_from_layer,
    .message_begin = wlf_xmss_message_begin,
    .verify_begin = verify_begin,
    .verify_finish = verify_finish,
};
