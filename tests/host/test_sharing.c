/* What others may see or use while the library works: the caller's buffer, and an accelerator. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>

#include "core/context.h"
#include "tests/support/fixture.h"

static fixture f;
static uint8_t finished[4096];
static wlf_levels honest;
static long hashes, failing = -1;

/* At every hash, each value in the buffer is either not there yet, or is the signature's own. */
static void spy(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, const uint8_t *blocks,
                size_t count) {
  static const uint8_t zeroes[32];
  for (size_t at = 4; at < f.size; at += 32) {
    CHECK(memcmp(f.signature + at, zeroes, 32) == 0 ||
          memcmp(f.signature + at, finished + at, 32) == 0);
  }
  honest.absorb(ctx, hash, state, blocks, count);
  if (hashes++ == failing) state->sha256[0] ^= 1, wlf_fail(ctx, WLF_ERR_DEVICE);
}

static wlf_status bind_spy(wlf_context *ctx, const wlf_engine *engine) {
  wlf_status status = wlf_engine_portable()->bind(ctx, engine);
  honest = ctx->levels, ctx->levels = (wlf_levels){.absorb = spy};
  return status;
}

static void no_secret_passes_through_the_signatures_buffer(void) {
  fixture_open(&f, "XMSS-SHA2_2_256_w16", wlf_engine_portable(), WLF_SP800_208, NULL);
  CHECK(fixture_sign(&f, 1) == WLF_OK && fixture_verify(&f) == WLF_VALID);
  memcpy(finished, f.signature, f.size), memset(f.signature, 0, f.size);
  f.engine = &(wlf_engine){"spy", bind_spy};
  CHECK(fixture_sign(&f, 1) == WLF_OK && hashes > 1000);
  failing = hashes / 2, hashes = 0, memset(f.signature, 0, f.size);
  CHECK(fixture_sign(&f, 1) == WLF_ERR_DEVICE && fixture_signature_is_zero(&f));
  fixture_close(&f);
}

static pthread_t caller;

static wlf_status bind_accelerator(wlf_context *ctx, const wlf_engine *engine) {
  CHECK(pthread_equal(pthread_self(), caller));
  wlf_status status = wlf_engine_portable()->bind(ctx, engine);
  ctx->levels.owner = &caller;
  return status;
}

static void a_pool_leaves_an_accelerator_to_one_thread(void) {
  caller = pthread_self();
  wlf_engine accelerator = {"accelerator", bind_accelerator};
  wlf_engine *pool = wlf_thread_pool_new(&accelerator, 4, NULL, NULL);
  fixture_open(&f, "XMSS-SHA2_5_192_w4", pool, WLF_SP800_208, NULL);
  CHECK(fixture_sign(&f, 20) == WLF_OK && fixture_verify(&f) == WLF_VALID);
  fixture_close(&f), wlf_thread_pool_free(pool);
}

int main(void) {
  no_secret_passes_through_the_signatures_buffer();
  a_pool_leaves_an_accelerator_to_one_thread();
}
