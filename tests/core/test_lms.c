/* What is particular to LMS and HSS in the core: their sets, their fields, and their links. */
#include "core/levels.h"
#include "tests/support/fixture.h"

static wlf_public_key decoded(const fixture *f) {
  uint8_t raw[60];
  wlf_public_key key;
  size_t size = wlf_public_key_bytes(&f->key.pub.params);
  CHECK(wlf_public_key_encode(&f->key.pub, raw, size) == WLF_OK);
  CHECK(wlf_public_key_decode(&key, WLF_XMSS, raw, size) != WLF_OK);
  CHECK(wlf_public_key_decode(&key, WLF_XMSSMT, raw, size) != WLF_OK);
  CHECK(wlf_public_key_decode(&key, WLF_HSS, raw, size - 1) == WLF_ERR_LENGTH);
  CHECK(wlf_public_key_decode(&key, WLF_HSS, raw, size) == WLF_OK);
  return key;
}

static void open_best(fixture *f, const char *name) {
  wlf_params params;
  CHECK(wlf_params_from_name(&params, name) == WLF_OK);
  fixture_open(f, name, wlf_engine_best(&params), WLF_SP800_208, NULL);
}

static void a_public_keys_set_makes_no_private_key(void) {
  fixture f;
  wlf_private_key other;
  char name[WLF_NAME_BYTES];
  const uint8_t seeds[40] = {1};
  open_best(&f, "lms_sha256_m24_h5_w2_h5_w1");
  wlf_public_key key = decoded(&f);
  wlf_params_name(&key.params, name);
  CHECK(strcmp(name, "LMS_SHA256_M24_H5_W2_L2") == 0 && wlf_signature_bytes(&key.params) == 0);
  CHECK(wlf_private_key_init(&other, &key.params, WLF_SP800_208, seeds, 40) == WLF_ERR_PARAMS);
  CHECK(wlf_private_key_init(&other, &f.key.pub.params, WLF_LEGACY, seeds, 40) == WLF_ERR_ARGUMENT);
  fixture_close(&f);
}

static bool accepts(const fixture *f, const wlf_public_key *key, size_t size) {
  uint8_t *exact = calloc(size + !size, 1); /* so that the sanitiser sees any overrun */
  memcpy(exact, f->signature, WLF_MIN(size, f->size));
  wlf_verdict verdict = wlf_verify(f->engine, key, "message", 7, exact, size);
  free(exact);
  return verdict == WLF_VALID;
}

/* Every field starts on a multiple of four. */
static void no_changed_word_and_no_other_length_is_valid(const char *name) {
  fixture f;
  open_best(&f, name);
  wlf_public_key key = decoded(&f);
  CHECK(fixture_sign(&f, 27) == WLF_OK && accepts(&f, &key, f.size));
  for (size_t at = 0; at < f.size; at += 4) {
    size_t byte = at + (at / 4 % 3 ? 3 : 0);
    for (size_t i = byte; i <= at + 3; i += 3) {
      f.signature[i] ^= 1;
      CHECK(!accepts(&f, &key, f.size));
      f.signature[i] ^= 1;
    }
  }
  for (size_t size = 0; size < f.size + 64; size++)
    CHECK(accepts(&f, &key, size) == (size == f.size));
  fixture_close(&f);
}

static void another_sets_cache_signs_nothing(void) {
  fixture f, other;
  open_best(&f, "LMS_SHA256_M24_H5_W2_H5_W2");
  open_best(&other, "LMS_SHA256_M24_H5_W2_H5_W1"); /* which has the very same public key */
  f.paths = other.paths;
  CHECK(fixture_sign(&f, 0) == WLF_ERR_ARGUMENT);
  fixture_close(&f), fixture_close(&other);
}

/* The best engine, which spoils one of the hashes that go through `absorb`. Those are all the
 * derivations of an I, a SEED or a C, and the digests. */
static long hashes, spoilt = -1;
static wlf_absorber *honest;

static void absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, const uint8_t *blocks,
                   size_t count) {
  honest(ctx, hash, state, blocks, count);
  bool is_derived = blocks[20] == 0xff && blocks[22] == 0xff,
       is_digest = blocks[20] == 0x81 && blocks[21] == 0x81;
  if ((is_derived || is_digest) && hashes++ == spoilt) state->sha256[0] ^= 1;
}

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) {
  engine = wlf_engine_best(ctx->params);
  wlf_status status = engine->bind(ctx, engine);
  honest = ctx->levels.absorb, ctx->levels.absorb = absorb;
  return status;
}

static const wlf_engine erring = {"erring", bind};

static uint8_t first_link[8192];
static bool has_link;

static wlf_status save(void *user, const wlf_item *item, const uint8_t *data, size_t size) {
  (void)user;
  if (item->kind != WLF_ITEM_LINK) return WLF_OK;
  if (!has_link) memcpy(first_link, data, size), has_link = true;
  CHECK(memcmp(first_link, data, size) == 0);
  return WLF_OK;
}

static void a_faulty_derivation_never_makes_an_upper_leaf_sign_twice(void) {
  long noticed = 0;
  for (long position = -1, total = 0; position < total;
       position += 1 + (position > 40 && position < total - 60) * 97) {
    fixture f;
    fixture_open(&f, "LMS_SHA256_M24_H5_W2_H5_W2", &erring, WLF_SP800_208,
                 &(wlf_store){.save = save});
    hashes = 0, spoilt = position;
    wlf_status status = wlf_cache_prepare(f.engine, &f.key, f.paths, 0);
    if (position < 0) total = hashes;
    spoilt = -1, noticed += status == WLF_ERR_FAULT;
    CHECK(status == WLF_OK || status == WLF_ERR_FAULT);
    CHECK(fixture_sign(&f, 0) == WLF_OK && fixture_verify(&f) == WLF_VALID);
    fixture_close(&f);
  }
  CHECK(noticed >= 10);
}

int main(void) {
  a_public_keys_set_makes_no_private_key();
  no_changed_word_and_no_other_length_is_valid("LMS_SHA256_M24_H5_W4");
  no_changed_word_and_no_other_length_is_valid("LMS_SHA256_M24_H5_W4_H5_W4");
  another_sets_cache_signs_nothing();
  a_faulty_derivation_never_makes_an_upper_leaf_sign_twice();
}
