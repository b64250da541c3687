/* The shared core, linked without the real schemes, under a made-up one that has what XMSS lacks: a
 * height and a w for each layer, n = 16, two hash functions, more than 2^64 leaves, and a signature
 * that starts with its top layer. This file stands in for core/schemes.c. */
#include "core/hash_stream.h"
#include "core/merkle_paths.h"
#include "core/merkle_tree.h"
#include "core/ots_secret.h"
#include "tests/support/fixture.h"

enum { N = 16, HEAD = 8 + N, TAG = 4 };
static const uint8_t heights[] = {3, 1, 2}, log_ws[] = {2, 4, 1}, checksum_digits[] = {4, 3, 8};

static wlf_shape shape(const wlf_params *p, uint32_t layer) {
  wlf_shape s = {.at = HEAD, .below = p->h};
  for (uint32_t i = p->d; i-- > layer;) {
    s.at += s.bytes, s.below = (uint8_t)(s.below - heights[i % 3]);
    s.n = N, s.height = heights[i % 3], s.log_w = log_ws[i % 3];
    s.len1 = (uint16_t)(8 * N / s.log_w), s.len = (uint16_t)(s.len1 + checksum_digits[i % 3]);
    s.values_at = TAG, s.path_at = TAG + N * (uint32_t)s.len,
    s.bytes = s.path_at + N * (uint32_t)s.height;
  }
  return s;
}

static size_t signature_bytes(const wlf_params *p) { return shape(p, 0).at + shape(p, 0).bytes; }

static void thash(wlf_context *ctx, wlf_hash_id hash, uint32_t major, uint32_t minor,
                  const uint8_t *first, const uint8_t *second, uint8_t *out) {
  uint8_t input[WLF_PADDED_BYTES];
  wlf_hash_state state;
  uint8_t *end = wlf_to_byte(wlf_to_byte(input, ctx->layer, 1), ctx->tree, 8);
  end = wlf_to_byte(wlf_to_byte(end, major, 4), minor, 4);
  size_t size = (size_t)(wlf_copy(wlf_copy(end, first, N), second, N) - input);
  wlf_hash_start(hash, &state);
  wlf_hash_end(ctx, hash, &state, input, size, size, out);
}

static void secrets(wlf_context *ctx, const wlf_chains *c) {
  const uint8_t *seed = ctx->secret->sk_seed;
  for (uint32_t i = 0; i < c->count; i++) {
    thash(ctx, WLF_SHA256, c->leaf, c->first + i, seed, seed, c->values + i * N);
  }
}

static void chains(wlf_context *ctx, wlf_chains *c) {
  for (uint32_t i = 0; i < c->count; i++) {
    uint8_t *value = c->values + i * N;
    for (wlf_steps s = wlf_next_steps(ctx, c, i); s.start < s.stop; s.start++) {
      thash(ctx, WLF_SHA256, c->leaf, (c->first + i) << 8 | s.start, value, value, value);
    }
  }
}

static void nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *node, size_t count) {
  for (; count > 0; count--, node++) {
    thash(ctx, WLF_SHA512, node->height << tree.type, node->index, node->left, node->right,
          node->parent);
  }
}

/* A leaf is one hash of all the chains' ends. They start from a signature, or else from secrets. */
static void compress(wlf_context *ctx, uint32_t leaf, const uint8_t *signature, uint8_t *node) {
  WLF_ALIGNED uint8_t values[WLF_BATCH * N];
  wlf_chains c = {.leaf = leaf, .values = values, .from = signature ? node : NULL};
  wlf_hash_stream stream;
  wlf_hash_begin(&stream, ctx->params->hash);
  while (wlf_next_batch(ctx, &c)) {
    if (signature) wlf_copy(values, signature + c.first * N, c.count * N);
    (signature ? wlf_advance_chains : wlf_chains_from_secrets)(ctx, &c);
    wlf_hash_update(ctx, &stream, values, c.count * N);
  }
  wlf_hash_finish(ctx, &stream, node);
}

static void build_leaf(wlf_context *ctx, uint32_t leaf, uint8_t *out) {
  compress(ctx, leaf, NULL, out);
}

static void sign_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *digest, uint8_t *layer) {
  wlf_to_byte(layer, leaf, TAG);
  wlf_ots_sign(ctx, leaf, digest, layer);
}

static void root_from_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *layer, uint8_t *node) {
  if (wlf_load_be32(layer) != leaf) wlf_fail(ctx, WLF_ERR_MISMATCH);
  compress(ctx, leaf, layer + TAG, node);
  wlf_merkle_climb(ctx, leaf, layer + wlf_shape_of(ctx).path_at, node);
}

static void randomiser(wlf_context *ctx, uint64_t index, uint8_t *out) {
  const uint8_t *key = ctx->secret->sk_prf;
  thash(ctx, WLF_SHA512, (uint32_t)(index >> 32), (uint32_t)index, key, key, out);
}

static void message_begin(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *r,
                          uint64_t index) {
  (void)index;
  wlf_hash_begin(stream, ctx->params->hash);
  wlf_hash_update(ctx, stream, r, N);
}

static void sign_begin(wlf_context *ctx, wlf_signer *signer) {
  uint8_t *r = wlf_to_byte(signer->signature, signer->index, 8);
  randomiser(ctx, signer->index, r);
  message_begin(ctx, &signer->message, r, signer->index);
}

static void verify_begin(wlf_context *ctx, wlf_verifier *verifier) {
  verifier->index = wlf_load_be64(verifier->signature);
  message_begin(ctx, &verifier->message, verifier->signature + 8, verifier->index);
}

static void verify_finish(wlf_context *ctx, wlf_verifier *verifier, uint8_t *root) {
  wlf_hash_finish(ctx, &verifier->message, root);
  for (uint32_t layer = 0; layer < ctx->params->d; layer++) {
    uint32_t leaf = wlf_locate(ctx, verifier->index, layer);
    wlf_follow_layer(ctx, leaf, verifier->signature + wlf_shape_of(ctx).at, root);
  }
}

const wlf_public_half *wlf_public_half_of(wlf_scheme scheme) {
  static const wlf_public_half half = {.signature_bytes = signature_bytes,
                                       .shape = shape,
                                       .chains = chains,
                                       .nodes = nodes,
                                       .root_from_layer = root_from_layer,
                                       .message_begin = message_begin,
                                       .verify_begin = verify_begin,
                                       .verify_finish = verify_finish};
  (void)scheme;
  return &half;
}

const wlf_secret_half *wlf_secret_half_of(wlf_scheme scheme) {
  static const wlf_secret_half half = {.secrets = secrets,
                                       .leaf = build_leaf,
                                       .sign_layer = sign_layer,
                                       .randomiser = randomiser,
                                       .sign_begin = sign_begin,
                                       .sign_finish = wlf_paths_finish_signature};
  (void)scheme;
  return &half;
}

static bool persist(void *user, uint64_t next) {
  (void)user, (void)next;
  return true;
}

static void the_cache_and_bds_sign_alike(uint8_t layers, uint64_t first, uint64_t end) {
  static _Alignas(16) uint8_t memory[2][1 << 17], signatures[2][1 << 16];
  const wlf_engine *engine = wlf_engine_portable();
  wlf_private_key key = {.pub.params = {.hash = WLF_SHAKE128, .n = N, .h = 2 * layers, .d = layers},
                         .sk_seed = "any",
                         .sk_prf = "other"};
  size_t size = wlf_signature_bytes(&key.pub.params);
  wlf_paths *paths[2];
  CHECK(wlf_cache_init(&paths[0], memory[0], sizeof memory[0], &key, NULL) == WLF_OK);
  CHECK(wlf_traversal_init(&paths[1], memory[1], sizeof memory[1], &key, 1, NULL) == WLF_OK);
  CHECK(size <= sizeof signatures[0] && wlf_keygen(engine, &key, paths[0]) == WLF_OK);

  for (uint64_t index = first; index < end; index++) {
    for (int i = 0; i < 2; i++) {
      wlf_reservation one;
      CHECK(wlf_reserve(&one, &key, &(wlf_counter){index, end, persist, NULL}, 1) == WLF_OK);
      CHECK(wlf_sign(engine, &key, paths[i], &one, "m", 1, signatures[i], size) == WLF_OK);
    }
    CHECK(memcmp(signatures[0], signatures[1], size) == 0);
    CHECK(wlf_verify(engine, &key.pub, "m", 1, signatures[0], size) == WLF_VALID);
    CHECK(wlf_verify(engine, &key.pub, "n", 1, signatures[0], size) == WLF_INVALID);
  }
}

int main(void) {
  the_cache_and_bds_sign_alike(3, 0, 64);
  the_cache_and_bds_sign_alike(36, UINT64_MAX - 2, UINT64_MAX);
}
