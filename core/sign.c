/* Reservations, and the order of a signature's calls, for any scheme. */
#include "winterleaf/sign.h"

#include "core/hash_stream.h"
#include "core/merkle_paths.h"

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
  if (wlf_is_stateless(&key->pub.params)) return WLF_ERR_UNSUPPORTED;
  if (count == 0 || !counter->persist) return WLF_ERR_ARGUMENT;
  if (first > counter->end || counter->end > wlf_capacity(&key->pub.params)) return WLF_ERR_INDEX;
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

/* The three steps. Each leaves a context that the next can use, unless something has failed. */

static void begin(wlf_signer *signer, wlf_context *ctx, wlf_reservation *reservation,
                  uint8_t *signature, size_t size) {
  const wlf_private_key *key = signer->key;
  const wlf_params *p = wlf_known(&key->pub.params);
  signer->status = wlf_is_stateless(p)                                  ? WLF_ERR_UNSUPPORTED
                   : size != wlf_signature_bytes(p)                     ? WLF_ERR_LENGTH
                   : reservation->next >= reservation->end              ? WLF_ERR_EXHAUSTED
                   : reservation->next >= wlf_capacity(p)               ? WLF_ERR_INDEX
                   : !wlf_equal(reservation->root, key->pub.root, p->n) ? WLF_ERR_ARGUMENT
                                                                        : WLF_OK;
  if (signer->status == WLF_OK) signer->signature = signature;
  if (!resume(signer, ctx)) return;
  signer->index = reservation->next++, signer->end = reservation->end;
  wlf_secret(ctx)->sign_begin(ctx, signer);
  signer->status = ctx->status;
}

static void update(wlf_signer *signer, wlf_context *ctx, const void *data, size_t size) {
  if (signer->status != WLF_OK) return;
  const wlf_signing *whole = wlf_whole_signing(ctx);
  (whole ? whole->update : wlf_hash_update)(ctx, &signer->message, data, size);
  signer->status = ctx->status;
}

static void finish(wlf_signer *signer, wlf_context *ctx, wlf_paths *paths) {
  if (signer->status == WLF_OK) {
    const wlf_signing *own = wlf_levels_of(ctx).whole.signing;
    if (own && own->reserve) own->reserve(ctx, signer->end);
    wlf_secret(ctx)->sign_finish(ctx, signer, paths);
    signer->status = ctx->status;
  }
  if (signer->status != WLF_OK && signer->signature) {
    wlf_wipe(signer->signature, wlf_signature_bytes(&signer->key->pub.params));
  }
  signer->signature = NULL;
}

wlf_status wlf_sign_begin(wlf_signer *signer, const wlf_engine *engine, const wlf_private_key *key,
                          wlf_reservation *reservation, uint8_t *signature, size_t size) {
  wlf_context ctx;
  *signer = (wlf_signer){.engine = engine, .key = key};
  begin(signer, &ctx, reservation, signature, size);
  return signer->status;
}

wlf_status wlf_sign_update(wlf_signer *signer, const void *data, size_t size) {
  wlf_context ctx;
  if (resume(signer, &ctx)) update(signer, &ctx, data, size);
  return signer->status;
}

wlf_status wlf_sign_finish(wlf_signer *signer, wlf_paths *paths) {
  wlf_context ctx;
  resume(signer, &ctx);
  finish(signer, &ctx, paths);
  return signer->status;
}

wlf_status wlf_sign(const wlf_engine *engine, const wlf_private_key *key, wlf_paths *paths,
                    wlf_reservation *reservation, const void *message, size_t message_size,
                    uint8_t *signature, size_t signature_size) {
  wlf_signer signer = {.engine = engine, .key = key};
  wlf_context ctx;
  begin(&signer, &ctx, reservation, signature, signature_size);
  update(&signer, &ctx, message, message_size);
  finish(&signer, &ctx, paths);
  return signer.status;
}
