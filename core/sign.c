#include "winterleaf/sign.h"

#include "core/bytes.h"
#include "core/hash.h"
#include "core/paths.h"
#include "core/whole.h"

wlf_status wlf_keygen(const wlf_engine *engine, wlf_private_key *key, wlf_paths *paths) {
  wlf_context ctx;
  if (wlf_context_init(&ctx, engine, &key->pub, key) == WLF_OK) {
    paths->root(paths, &ctx, key->pub.root);
  }
  return ctx.status;
}

wlf_status wlf_reserve(wlf_reservation *reservation, const wlf_private_key *key,
                       wlf_counter *counter, uint64_t count) {
  uint64_t first = counter->next;
  wlf_zero(reservation, sizeof *reservation);
  if (count == 0 || !counter->persist) return WLF_ERR_ARGUMENT;
  if (first > counter->end || counter->end > UINT64_C(1) << key->pub.params.h) return WLF_ERR_INDEX;
  if (count > counter->end - first) return WLF_ERR_EXHAUSTED;

  counter->next = first + count;
  if (!counter->persist(counter->user, first + count)) return WLF_ERR_STORAGE;
  reservation->next = first;
  reservation->end = first + count;
  wlf_copy(reservation->root, key->pub.root, key->pub.params.n);
  return WLF_OK;
}

/* Starts a context if the signer is under way and nothing has failed. */
static bool resume(wlf_signer *signer, wlf_context *ctx) {
  if (signer->status != WLF_OK) return false;
  signer->status = signer->signature
                       ? wlf_context_init(ctx, signer->engine, &signer->key->pub, signer->key)
                       : WLF_ERR_ARGUMENT;
  return signer->status == WLF_OK;
}

/* The engine's own signing, if it serves the whole operation. */
static inline const wlf_signing *whole(const wlf_context *ctx) {
  return wlf_set(ctx)->d == 1 ? wlf_levels_of(ctx).signing : NULL;
}

wlf_status wlf_sign_begin(wlf_signer *signer, const wlf_engine *engine, const wlf_private_key *key,
                          wlf_reservation *reservation, uint8_t *signature, size_t size) {
  const wlf_params *p = wlf_known(&key->pub.params);
  wlf_context ctx;
  *signer = (wlf_signer){.engine = engine, .key = key};
  if (size != wlf_signature_bytes(p)) return signer->status = WLF_ERR_LENGTH;
  if (reservation->next >= reservation->end) return signer->status = WLF_ERR_EXHAUSTED;
  if (reservation->next >> p->h != 0) return signer->status = WLF_ERR_INDEX;
  if (!wlf_equal(reservation->root, key->pub.root, p->n)) return signer->status = WLF_ERR_ARGUMENT;
  signer->signature = signature;
  if (!resume(signer, &ctx)) return signer->status;

  signer->index = reservation->next++;
  uint8_t *r = wlf_to_byte(signature, signer->index, p->index_bytes);
  if (whole(&ctx)) {
    whole(&ctx)->begin(&ctx, &signer->message, signer->index, reservation->end, r);
  } else {
    wlf_randomiser(&ctx, signer->index, r);
    wlf_message_begin(&ctx, &signer->message, r, signer->index);
  }
  return signer->status = ctx.status;
}

wlf_status wlf_sign_update(wlf_signer *signer, const void *data, size_t size) {
  wlf_context ctx;
  if (!resume(signer, &ctx)) return signer->status;
  if (whole(&ctx)) {
    whole(&ctx)->update(&ctx, &signer->message, data, size);
  } else {
    wlf_message_update(&ctx, &signer->message, data, size);
  }
  return signer->status = ctx.status;
}

static wlf_status complete(wlf_signer *signer, wlf_context *ctx, wlf_paths *paths) {
  const wlf_params *p = wlf_set(ctx);
  WLF_ALIGNED uint8_t digest[WLF_VALUE_BYTES];
  uint8_t *wots = signer->signature + p->index_bytes + p->n;
  if (whole(ctx)) {
    whole(ctx)->finish(ctx, &signer->message, wots);
  } else {
    wlf_message_finish(ctx, &signer->message, digest);
  }
  if (ctx->status == WLF_OK) paths->path(paths, ctx, signer->index, wots + wlf_wots_bytes(p));
  if (ctx->status == WLF_OK && !whole(ctx)) {
    wlf_sign_layer(ctx, wlf_locate(ctx, signer->index, 0), digest, wots);
  }
  return ctx->status;
}

wlf_status wlf_sign_finish(wlf_signer *signer, wlf_paths *paths) {
  wlf_context ctx;
  if (resume(signer, &ctx)) signer->status = complete(signer, &ctx, paths);
  if (signer->status != WLF_OK && signer->signature) {
    wlf_wipe(signer->signature, wlf_signature_bytes(&signer->key->pub.params));
  }
  signer->signature = NULL;
  return signer->status;
}

wlf_status wlf_sign(const wlf_engine *engine, const wlf_private_key *key, wlf_paths *paths,
                    wlf_reservation *reservation, const void *message, size_t message_size,
                    uint8_t *signature, size_t signature_size) {
  wlf_signer signer;
  wlf_sign_begin(&signer, engine, key, reservation, signature, signature_size);
  wlf_sign_update(&signer, message, message_size);
  return wlf_sign_finish(&signer, paths);
}
