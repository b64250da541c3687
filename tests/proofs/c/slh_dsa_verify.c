/* The verifier's calls under a key of the SLH-DSA set FAMILY, H and D, in any mode, on a signature
 * of any length and content, in memory or as a stream. hash.c and verdict.c prove the calls below
 * them. */
#include "core/ots_chains.h"
#include "core/slh_dsa_hash.h"
#include "tests/proofs/c/any.h"
#include "winterleaf/slh_dsa.h"

static size_t streamed, used; /* the second counts the signature's values that reach a hash */

void wlf_hash_start(wlf_hash_id hash, wlf_hash_state *state) {}

void wlf_hash_update(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data, size_t size) {
  READABLE(data, size);
}

void wlf_hash_finish(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *digest) {
  WRITABLE(digest, ctx->params->n);
}

void wlf_hash_finish_long(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *digest, size_t size) {
  PROVE(size >= ctx->params->n && size <= 64);
  WRITABLE(digest, size);
}

void wlf_slh_dsa_begin(wlf_context *ctx, wlf_hash_stream *stream, wlf_tree_id id) {}

void wlf_slh_dsa_hash(wlf_context *ctx, wlf_tree_id id, uint32_t major, uint32_t minor,
                      const uint8_t *left, const uint8_t *right, uint8_t *out) {
  READABLE(left, ctx->params->n), WRITABLE(out, ctx->params->n);
  PROVE(minor >> ctx->params->fors.a < ctx->params->fors.k);
  used++;
}

static void chains(wlf_context *ctx, wlf_chains *batch) {
  PROVE(batch->first + batch->count <= ctx->params->len && batch->leaf >> ctx->shape.height == 0);
  WRITABLE(batch->values, (size_t)batch->count * ctx->params->n);
  used += batch->count;
}

static void nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *node, size_t count) {
  size_t n = ctx->params->n;
  READABLE(node->left, n), READABLE(node->right, n), WRITABLE(node->parent, n);
  used += count;
}

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) {
  ctx->levels.chains = chains, ctx->levels.nodes = nodes;
  return WLF_OK;
}

static bool read_on(void *user, uint8_t *to, size_t size) {
  WRITABLE(to, size);
  streamed += size;
  return true;
}

wlf_verdict wlf_compare_roots_instead(const volatile uint8_t *found, const volatile uint8_t *root,
                                      size_t n, wlf_status *status) {
  READABLE(found, n), READABLE(root, n);
  return WLF_VALID;
}

int main(void) {
  const wlf_engine engine = {"any", bind};
  const wlf_public_key key = {.params = WLF_SLH_DSA_SET(FAMILY, H, D)};
  const size_t whole = WLF_SIGNATURE_BYTES(FAMILY, H, D, 4);
  size_t size, length, context_size;
  const wlf_slh_dsa_mode mode = {any_bytes(context_size), context_size, ANY(wlf_prehash)};
  wlf_signature_stream stream = {.read = read_on};
  wlf_verifier verifier;
  wlf_status status =
      IS_STREAM ? wlf_slh_dsa_verify_stream(&verifier, &engine, &key, &mode, &stream)
                : wlf_slh_dsa_verify_begin(&verifier, &engine, &key, &mode, any_bytes(size), size);
  wlf_verify_update(&verifier, any_bytes(length), length);
  wlf_verdict verdict = wlf_verify_finish(&verifier);
  if (verdict == WLF_VALID) {
    PROVE(status == WLF_OK && context_size <= 255 && (IS_STREAM ? streamed : size) == whole);
    PROVE((1 + used) * key.params.n == whole);
  }
  COVER(verdict == WLF_VALID && context_size == 255 && mode.prehash == WLF_PREHASH_SHAKE128);
}
