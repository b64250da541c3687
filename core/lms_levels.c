/* Each level is verified as a key of its own, since RFC 8554 lets the levels differ in everything,
 * and even lets one level's tree and chains differ in their hashes. */
#include "core/lms_levels.h"

#include "core/lms_hash.h"
#include "core/lms_keys.h"
#include "core/lms_ots.h"
#include "core/merkle_tree.h"

/* Outlines the LMS signature at level->at. */
static wlf_status read_level(wlf_hss_level *level, const uint8_t *signature, size_t size) {
  const uint8_t *own = signature + level->at;
  size_t left = size - level->at;
  if (left < WLF_LMS_C_AT) return WLF_ERR_LENGTH;
  uint32_t lmots = wlf_load_be32(own + WLF_LMOTS_TYPE_AT);
  if (!wlf_is_lmots_type(lmots)) return WLF_ERR_MISMATCH;
  level->types = (wlf_lms_types){WLF_LMS_TYPE(WLF_LMS_SHA256_M32, 5), (uint8_t)lmots};
  size_t path_at = wlf_lms_tree_shape(level->types).path_at; /* which is the same in any tree */
  if (left < path_at) return WLF_ERR_LENGTH;
  uint32_t lms = wlf_load_be32(own + path_at - 4);
  if (!wlf_is_lms_type(lms)) return WLF_ERR_MISMATCH;

  level->types.lms = (uint8_t)lms, level->height = wlf_lms_height(level->types);
  size_t path_bytes = (size_t)level->height * WLF_FAMILY_N(wlf_lms_family(level->types));
  if (left - path_at < path_bytes) return WLF_ERR_LENGTH;
  level->end = level->at + path_at + path_bytes, level->q = wlf_load_be32(own);
  return level->q >> level->height == 0 ? WLF_OK : WLF_ERR_INDEX;
}

/* Outlines the public key at `at`, and the signature that follows it. */
static wlf_status read_lower_level(wlf_hss_level *level, const uint8_t *signature, size_t at,
                                   size_t size) {
  if (size - at < WLF_LMS_I_AT) return WLF_ERR_LENGTH;
  uint32_t lms = wlf_load_be32(signature + at), lmots = wlf_load_be32(signature + at + 4);
  if (!wlf_is_lms_type(lms)) return WLF_ERR_MISMATCH;
  size_t key_bytes = wlf_lms_tree_key_bytes((wlf_lms_types){.lms = (uint8_t)lms});
  if (size - at < key_bytes) return WLF_ERR_LENGTH;
  level->at = at + key_bytes;
  wlf_status status = read_level(level, signature, size);
  if (status != WLF_OK) return status;
  return level->types.lms == lms && level->types.lmots == lmots ? WLF_OK : WLF_ERR_MISMATCH;
}

wlf_status wlf_hss_outline_of(wlf_hss_outline *outline, const uint8_t *signature, size_t size) {
  if (size < 4) return WLF_ERR_LENGTH;
  uint32_t signed_keys = wlf_load_be32(signature);
  if (signed_keys >= WLF_MAX_LEVELS) return WLF_ERR_MISMATCH;
  outline->levels = (size_t)signed_keys + 1;

  wlf_hss_level level = {.at = 4};
  for (size_t i = 0; i < outline->levels; i++) {
    wlf_status status = i == 0 ? read_level(&level, signature, size)
                               : read_lower_level(&level, signature, level.end, size);
    if (status != WLF_OK) return status;
    outline->level[i] = level;
  }
  return level.end == size ? WLF_OK : WLF_ERR_LENGTH;
}

/* Outlines the verifier's signature, and returns whether that could be its key's. */
static bool read_outline(wlf_context *ctx, const wlf_verifier *verifier, wlf_hss_outline *outline) {
  const wlf_params *p = ctx->params;
  wlf_fail(ctx, wlf_hss_outline_of(outline, verifier->signature, verifier->size));
  if (ctx->status != WLF_OK) return false;
  const wlf_lms_types top = outline->level[0].types;
  bool fits =
      outline->levels == p->d && top.lms == p->types[0].lms && top.lmots == p->types[0].lmots;
  for (size_t i = 0; i < outline->levels; i++) fits &= wlf_lms_has_hashes(outline->level[i].types);
  if (!fits) wlf_fail(ctx, WLF_ERR_MISMATCH);
  return fits;
}

/* One level, as the key of a context. */
typedef struct level_key {
  wlf_public_key key;
  wlf_context ctx;
} level_key;

static void take_identifier(level_key *t, const wlf_verifier *verifier,
                            const wlf_hss_outline *outline, size_t i) {
  const uint8_t *identifier = verifier->key->pub_seed;
  if (i > 0) identifier = verifier->signature + outline->level[i - 1].end + WLF_LMS_I_AT;
  wlf_copy(t->key.pub_seed, identifier, WLF_LMS_I_BYTES);
  wlf_copy(t->key.root, verifier->key->root,
           sizeof t->key.root); /* an engine may be locked to it */
}

/* Readies the level for the hash of its chains or of its nodes. Returns whether all is still well.
 */
static bool enter(wlf_context *ctx, level_key *t, wlf_family family, wlf_lms_types types) {
  wlf_lms_one_level(&t->key.params, family, types);
  wlf_fail(ctx, wlf_context_init(&t->ctx, ctx->engine, &t->key, NULL));
  return ctx->status == WLF_OK;
}

void wlf_hss_verify_begin(wlf_context *ctx, wlf_verifier *verifier) {
  wlf_hss_outline outline;
  level_key t = {0};
  if (!read_outline(ctx, verifier, &outline)) return;
  const wlf_hss_level *bottom = &outline.level[outline.levels - 1];
  for (const wlf_hss_level *level = outline.level; level <= bottom; level++) {
    bool has_room = verifier->index >> (64 - level->height) == 0;
    verifier->index = has_room ? verifier->index << level->height | level->q : UINT64_MAX;
  }
  take_identifier(&t, verifier, &outline, outline.levels - 1);
  if (!enter(ctx, &t, wlf_lmots_family(bottom->types), bottom->types)) return;
  wlf_lms_message_begin(&t.ctx, &verifier->message, t.key.pub_seed, bottom->q,
                        verifier->signature + bottom->at + WLF_LMS_C_AT);
  wlf_fail(ctx, t.ctx.status);
}

/* Replaces the digest with the level's root. It starts in the context of the level's chains. */
static bool follow(wlf_context *ctx, level_key *t, wlf_hash_stream *stream,
                   const wlf_hss_level *level, const uint8_t *signature, uint8_t *root) {
  const wlf_verifying *own = wlf_levels_of(&t->ctx).whole.verifying;
  if (own && wlf_lms_family(level->types) == wlf_lmots_family(level->types)) {
    own->layer(&t->ctx, level->q, signature, root);
  } else {
    wlf_lmots_candidate(&t->ctx, stream, level->q, signature, root);
    wlf_fail(ctx, t->ctx.status);
    const wlf_shape s = wlf_lms_tree_shape(level->types);
    if (!enter(ctx, t, wlf_lms_family(level->types), level->types)) return false;
    wlf_lms_leaf(&t->ctx, stream, level->q, root, s.n, root);
    wlf_merkle_climb(&t->ctx, level->q, signature + s.path_at, root);
  }
  wlf_fail(ctx, t->ctx.status);
  return ctx->status == WLF_OK;
}

/* It goes from the bottom up, and each level's message is made from the root that was computed
 * below. So a skipped comparison lets no forgery through. */
void wlf_hss_verify_finish(wlf_context *ctx, wlf_verifier *verifier, uint8_t *root) {
  wlf_hash_stream *stream = &verifier->message;
  WLF_ALIGNED uint8_t lower_key[WLF_LMS_ROOT_AT + WLF_VALUE_BYTES];
  size_t lower_bytes = 0;
  wlf_hss_outline outline;
  level_key t = {0};
  if (!read_outline(ctx, verifier, &outline)) return;

  for (size_t left = outline.levels; left > 0; left--) {
    size_t i = left - 1;
    const wlf_hss_level *level = &outline.level[i];
    const uint8_t *signature = verifier->signature + level->at;
    take_identifier(&t, verifier, &outline, i);
    if (!enter(ctx, &t, wlf_lmots_family(level->types), level->types)) return;
    if (lower_bytes > 0) {
      if (!wlf_equal(verifier->signature + level->end, lower_key, lower_bytes))
        wlf_fail(ctx, WLF_ERR_MISMATCH);
      wlf_lms_message_begin(&t.ctx, stream, t.key.pub_seed, level->q, signature + WLF_LMS_C_AT);
      wlf_hash_update(&t.ctx, stream, lower_key, lower_bytes);
    }
    wlf_hash_finish(&t.ctx, stream, root);
    if (!follow(ctx, &t, stream, level, signature, root)) return;

    wlf_copy(wlf_lms_start_key(lower_key, level->types, t.key.pub_seed), root, t.key.params.n);
    lower_bytes = wlf_lms_tree_key_bytes(level->types);
  }
}
