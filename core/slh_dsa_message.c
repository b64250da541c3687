#include "core/slh_dsa_message.h"

static wlf_hash_id hash_of(wlf_prehash prehash) {
  return prehash == WLF_PREHASH_SHA256     ? WLF_SHA256
         : prehash == WLF_PREHASH_SHA512   ? WLF_SHA512
         : prehash == WLF_PREHASH_SHAKE128 ? WLF_SHAKE128
                                           : WLF_SHAKE256;
}

/* Twice a hash's strength in bytes, which for SHA2 is its whole length. */
static size_t length_of(wlf_hash_id hash) {
  hash = wlf_known_hash(hash);
  return hash == WLF_SHA256 || hash == WLF_SHAKE128 ? 32 : 64;
}

wlf_status wlf_slh_dsa_check_mode(const wlf_params *params, const wlf_slh_dsa_mode *mode) {
  if (!wlf_is_slh_dsa(params->scheme)) return WLF_ERR_PARAMS;
  if (mode && mode->context_size > WLF_MAX_CONTEXT_BYTES) return WLF_ERR_LENGTH;
  if (wlf_is_pure(mode)) return WLF_OK;
  wlf_hash_id hash = hash_of(mode->prehash);
  if (hash == WLF_SHAKE256 && mode->prehash != WLF_PREHASH_SHAKE256) return WLF_ERR_ARGUMENT;
  wlf_hash_id nearest = wlf_known_hash(hash);
  return nearest == hash ? WLF_OK : WLF_ERR_UNSUPPORTED;
}

void wlf_prehash_begin(wlf_hash_stream *stream, const wlf_slh_dsa_mode *mode) {
  wlf_hash_begin(stream, hash_of(mode->prehash));
}

void wlf_prehash_finish(wlf_context *ctx, wlf_hash_stream *stream, const wlf_slh_dsa_mode *mode,
                        uint8_t prehashed[WLF_DIGEST_BYTES]) {
  wlf_hash_finish_long(ctx, stream, prehashed, length_of(hash_of(mode->prehash)));
}

/* An engine that verifies by itself takes all of a verifier's M'. */
static void add(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data, size_t size) {
  const wlf_verifying *whole = wlf_whole_verifying(ctx);
  if (whole && !ctx->secret) {
    whole->update(ctx, stream, data, size);
  } else {
    wlf_hash_update(ctx, stream, data, size);
  }
}

void wlf_slh_dsa_encode(wlf_context *ctx, wlf_hash_stream *stream, const wlf_slh_dsa_mode *mode,
                        const uint8_t *prehashed) {
  static const uint8_t nist_hashes[] = {6, 9,    0x60, 0x86, 0x48,
                                        1, 0x65, 3,    4,    2}; /* an OID's start */
  const uint8_t head[] = {!wlf_is_pure(mode), mode ? (uint8_t)mode->context_size : 0};
  add(ctx, stream, head, sizeof head);
  if (mode) add(ctx, stream, mode->context, head[1]);
  if (wlf_is_pure(mode)) return;
  add(ctx, stream, nist_hashes, sizeof nist_hashes);
  add(ctx, stream, &(const uint8_t){(uint8_t)mode->prehash}, 1);
  add(ctx, stream, prehashed, length_of(hash_of(mode->prehash)));
}

/* Both of H_msg's hashes start with R || PK.seed. */
static void begin_with_seed(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *r) {
  wlf_hash_begin(stream, wlf_set(ctx)->hash);
  wlf_hash_update(ctx, stream, r, wlf_set(ctx)->n);
  wlf_hash_update(ctx, stream, ctx->key->pub_seed, wlf_set(ctx)->n);
}

void wlf_slh_dsa_message_begin(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *r,
                               uint64_t index) {
  (void)index;
  begin_with_seed(ctx, stream, r);
  wlf_hash_update(ctx, stream, ctx->key->root, wlf_set(ctx)->n);
}

/* A digest is three fields, each in whole bytes: for FORS, the bottom tree, and the leaf there. */
WLF_FOLDED unsigned fors_bytes(const wlf_params *p) {
  return ((unsigned)p->fors.k * p->fors.a + 7) / 8;
}
WLF_FOLDED unsigned tree_bytes(const wlf_params *p) { return (p->h + 7u - p->tree_height) / 8; }
WLF_FOLDED unsigned leaf_bytes(const wlf_params *p) { return (p->tree_height + 7u) / 8; }

/* With SHA2, MGF1 (RFC 8017, appendix B.2.1) stretches the hash to m bytes. */
void wlf_slh_dsa_message_finish(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *r,
                                uint8_t digest[WLF_DIGEST_BYTES]) {
  const wlf_params *p = wlf_set(ctx);
  size_t length = length_of(p->hash), m = fors_bytes(p) + tree_bytes(p) + leaf_bytes(p);
  if (!wlf_is_sha2(p->hash)) {
    wlf_hash_finish_long(ctx, stream, digest, length);
    return;
  }
  WLF_ALIGNED uint8_t seed[WLF_MIN(WLF_STATE_BYTES, 64) + 4];
  wlf_hash_finish_long(ctx, stream, seed, length);
  for (size_t counter = 0; counter * length < m; counter++) {
    wlf_to_byte(seed + length, counter, 4);
    begin_with_seed(ctx, stream, r);
    wlf_hash_update(ctx, stream, seed, length + 4);
    wlf_hash_finish_long(ctx, stream, digest + counter * length, length);
  }
}

/* The `count` bits that end before bit `end`, behind those of `number`. */
WLF_OUTLINED static uint64_t append_bits(uint64_t number, const uint8_t *bytes, unsigned end,
                                         unsigned count) {
  for (unsigned bit = end - count; bit < end; bit++) {
    number = 2 * number + (unsigned)(bytes[bit / 8] >> (7 - bit % 8) & 1);
  }
  return number;
}

/* FIPS 205, algorithm 19, lines 7 to 10, and the shifts of algorithm 12. */
uint32_t wlf_slh_dsa_locate(wlf_context *ctx, const uint8_t *digest, uint32_t layer) {
  const wlf_params *p = wlf_set(ctx);
  unsigned below = (unsigned)layer * p->tree_height;
  unsigned end = 8 * (fors_bytes(p) + tree_bytes(p)) - below;
  wlf_enter_tree(ctx, layer, append_bits(0, digest, end, p->h - p->tree_height - below));
  end += layer == 0 ? 8 * leaf_bytes(p) : p->tree_height;
  return (uint32_t)append_bits(0, digest, end, p->tree_height);
}

/* base_2b: algorithm 4. */
uint32_t wlf_fors_index(const wlf_context *ctx, const uint8_t *digest, uint32_t tree) {
  unsigned a = wlf_set(ctx)->fors.a;
  return (uint32_t)append_bits(tree, digest, (unsigned)(tree + 1) * a, a);
}
