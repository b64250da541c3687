/* The readings of a message that is to be signed: FIPS 205, algorithms 22 and 23, and the start of
 * algorithm 19. The first reading gives R. The second gives the digest, and must give R again. */
#include "core/scrub.h"
#include "core/slh_dsa_message.h"
#include "core/slh_dsa_sign.h"

/* Starts a hash with SK.prf: as it is for SHAKE, and as a block of HMAC (FIPS 198-1) for SHA2. */
static void begin_with_key(wlf_context *ctx, wlf_hash_stream *stream, uint8_t pad) {
  const wlf_params *p = wlf_set(ctx);
  size_t size = wlf_is_sha2(p->hash) ? wlf_block_bytes(p->hash) : p->n;
  WLF_ALIGNED uint8_t block[WLF_BLOCK_BYTES] = {0};
  wlf_copy(block, ctx->secret->sk_prf, p->n);
  for (size_t i = 0; wlf_is_sha2(p->hash) && i < size; i++) block[i] ^= pad;
  wlf_hash_begin(stream, p->hash);
  wlf_hash_update(ctx, stream, block, size);
  wlf_wipe(block, sizeof block);
}

/* PRF_msg, before and after M'. */
static void prf_begin(wlf_context *ctx, wlf_slh_dsa_signer *signer, const uint8_t *prehashed) {
  begin_with_key(ctx, &signer->prf, 0x36);
  wlf_hash_update(ctx, &signer->prf, signer->addrnd, wlf_set(ctx)->n);
  wlf_slh_dsa_encode(ctx, &signer->prf, signer->mode, prehashed);
}

static void prf_finish(wlf_context *ctx, wlf_slh_dsa_signer *signer, uint8_t *r) {
  if (wlf_is_sha2(wlf_set(ctx)->hash)) {
    WLF_ALIGNED uint8_t inner[WLF_DIGEST_BYTES];
    size_t size = wlf_block_bytes(wlf_set(ctx)->hash) / 2;
    wlf_hash_finish_long(ctx, &signer->prf, inner, size);
    begin_with_key(ctx, &signer->prf, 0x5c);
    wlf_hash_update(ctx, &signer->prf, inner, size);
    wlf_wipe(inner, sizeof inner);
  }
  wlf_hash_finish(ctx, &signer->prf, r);
}

/* Each call lies between these two. The first starts a context if nothing has failed. */
static bool resume(wlf_slh_dsa_signer *signer, wlf_context *ctx) {
  if (signer->status != WLF_OK) return false;
  signer->status = signer->signature
                       ? wlf_context_init(ctx, signer->engine, &signer->key->pub, signer->key)
                       : WLF_ERR_ARGUMENT;
  return signer->status == WLF_OK;
}

static wlf_status suspend(wlf_slh_dsa_signer *signer, const wlf_context *ctx) {
  wlf_scrub_stack();
  return signer->status = ctx->status;
}

/* A pre-hash is kept, so it needs no second reading. */
static unsigned readings_needed(const wlf_slh_dsa_signer *signer) {
  return wlf_is_pure(signer->mode) ? 2 : 1;
}

wlf_status wlf_slh_dsa_sign_begin(wlf_slh_dsa_signer *signer, const wlf_engine *engine,
                                  const wlf_private_key *key, const wlf_slh_dsa_mode *mode,
                                  const uint8_t *addrnd, uint8_t *signature, size_t size) {
  wlf_context ctx;
  wlf_status status = wlf_slh_dsa_check_mode(&key->pub.params, mode);
  if (status == WLF_OK && size != wlf_signature_bytes(&key->pub.params)) status = WLF_ERR_LENGTH;
  *signer = (wlf_slh_dsa_signer){.status = status, .engine = engine, .key = key, .mode = mode};
  if (status == WLF_OK) signer->signature = signature;
  if (!resume(signer, &ctx)) return signer->status;
  wlf_copy(signer->addrnd, addrnd ? addrnd : key->pub.pub_seed, wlf_set(&ctx)->n);
  if (wlf_is_pure(mode)) {
    prf_begin(&ctx, signer, NULL);
  } else {
    wlf_prehash_begin(&signer->message, mode);
  }
  return suspend(signer, &ctx);
}

wlf_status wlf_slh_dsa_sign_update(wlf_slh_dsa_signer *signer, const void *data, size_t size) {
  wlf_context ctx;
  if (!resume(signer, &ctx)) return signer->status;
  if (signer->readings >= readings_needed(signer)) return signer->status = WLF_ERR_ARGUMENT;
  if (wlf_is_pure(signer->mode)) wlf_hash_update(&ctx, &signer->prf, data, size);
  if (signer->readings + 1 == readings_needed(signer))
    wlf_hash_update(&ctx, &signer->message, data, size);
  return suspend(signer, &ctx);
}

static void end_first_reading(wlf_context *ctx, wlf_slh_dsa_signer *signer) {
  WLF_ALIGNED uint8_t prehashed[WLF_DIGEST_BYTES] = {0};
  if (!wlf_is_pure(signer->mode)) {
    wlf_prehash_finish(ctx, &signer->message, signer->mode, prehashed);
    prf_begin(ctx, signer, prehashed);
  }
  prf_finish(ctx, signer, signer->randomiser);
  wlf_copy(signer->signature, signer->randomiser, wlf_set(ctx)->n);
  prf_begin(ctx, signer, prehashed);
  wlf_slh_dsa_message_begin(ctx, &signer->message, signer->randomiser, 0);
  wlf_slh_dsa_encode(ctx, &signer->message, signer->mode, prehashed);
}

bool wlf_slh_dsa_sign_again(wlf_slh_dsa_signer *signer) {
  wlf_context ctx;
  if (!resume(signer, &ctx) || signer->readings >= readings_needed(signer)) return false;
  if (signer->readings++ == 0) end_first_reading(&ctx, signer);
  return suspend(signer, &ctx) == WLF_OK && signer->readings < readings_needed(signer);
}

static void finish(wlf_context *ctx, wlf_slh_dsa_signer *signer, wlf_paths *cache) {
  WLF_ALIGNED uint8_t r[WLF_VALUE_BYTES], digest[WLF_DIGEST_BYTES];
  if (signer->readings != readings_needed(signer)) {
    wlf_fail(ctx, WLF_ERR_ARGUMENT);
    return;
  }
  prf_finish(ctx, signer, r);
  if (!wlf_equal(r, signer->randomiser, wlf_set(ctx)->n)) {
    wlf_fail(ctx, wlf_is_pure(signer->mode) ? WLF_ERR_CHANGED : WLF_ERR_FAULT);
  }
  wlf_copy(signer->signature, r, wlf_set(ctx)->n);
  wlf_slh_dsa_message_finish(ctx, &signer->message, r, digest);
  if (ctx->status == WLF_OK) wlf_slh_dsa_sign_digest(ctx, cache, digest, signer->signature, true);
}

wlf_status wlf_slh_dsa_sign_finish(wlf_slh_dsa_signer *signer, wlf_paths *cache) {
  wlf_context ctx;
  if (resume(signer, &ctx)) {
    finish(&ctx, signer, cache);
    suspend(signer, &ctx);
  }
  wlf_status status = signer->status;
  if (status != WLF_OK && signer->signature) {
    wlf_wipe(signer->signature, wlf_signature_bytes(&signer->key->pub.params));
  }
  wlf_wipe(signer, sizeof *signer);
  return signer->status = status;
}

wlf_status wlf_slh_dsa_sign(const wlf_engine *engine, const wlf_private_key *key, wlf_paths *cache,
                            const wlf_slh_dsa_mode *mode, const uint8_t *addrnd,
                            const void *message, size_t message_size, uint8_t *signature,
                            size_t signature_size) {
  wlf_slh_dsa_signer signer;
  wlf_slh_dsa_sign_begin(&signer, engine, key, mode, addrnd, signature, signature_size);
  do {
    wlf_slh_dsa_sign_update(&signer, message, message_size);
  } while (wlf_slh_dsa_sign_again(&signer));
  return wlf_slh_dsa_sign_finish(&signer, cache);
}
