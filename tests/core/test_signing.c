/* Reservations, and the signing and verifying calls. */
#include "tests/support/fixture.h"

static void open_key(fixture *f, const char *name) {
  fixture_open(f, name, wlf_engine_portable(), WLF_SP800_208, NULL);
}

static bool starts_with(const uint8_t *bytes, const char *hex) {
  for (unsigned byte; sscanf(hex, "%2x", &byte) == 1; hex += 2) {
    if (*bytes++ != byte) return false;
  }
  return true;
}

/* From tests/model/xmss.py: the root, and the first chain of the third signature from the end. */
static void gives_the_known_answers(void) {
  static const char *const answers[][3] = {
      {"XMSS-SHA2_4_256_w16", "68c9c97b82ea052a60533fc9b64d7dff",
       "b7822e7ea865a0b08ab2474b54553fdd"},
      {"XMSSMT-SHA2_6/3_512_w2", "cb12ef28715a7c170cccf6f631ec968d",
       "b5b05a61a15b09030de86c2fcb32d262"},
      {"XMSSMT-SHAKE256_60/30_192_w4", "70ebb1800315d9b95d75dbdc535cc8ed",
       "c18cfcf8ae9a870dc9f83d027df5dbf6"},
  };
  for (size_t i = 0; i < sizeof answers / sizeof answers[0]; i++) {
    fixture f;
    open_key(&f, answers[i][0]);
    const wlf_params *p = &f.key.pub.params;
    CHECK(starts_with(f.key.pub.root, answers[i][1]));
    CHECK(fixture_sign(&f, (UINT64_C(1) << p->h) - 3) == WLF_OK && fixture_verify(&f) == WLF_VALID);
    CHECK(starts_with(f.signature + p->index_bytes + p->n, answers[i][2]));
    fixture_close(&f);
  }
}

static wlf_status sign_from(fixture *f, wlf_reservation *reservation) {
  return wlf_sign(f->engine, &f->key, f->paths, reservation, "message", 7, f->signature, f->size);
}

static void a_key_gives_exactly_its_signatures(fixture *f) {
  wlf_counter counter = fixture_counter(f, 0);
  wlf_reservation reservation;
  CHECK(wlf_reserve(&reservation, &f->key, &counter, 17) == WLF_ERR_EXHAUSTED && f->stored == 0);
  CHECK(wlf_reserve(&reservation, &f->key, &counter, UINT64_MAX) == WLF_ERR_EXHAUSTED);
  CHECK(wlf_reserve(&reservation, &f->key, &counter, 16) == WLF_OK && f->stored == 16);
  for (uint8_t index = 0; index < 16; index++) {
    CHECK(sign_from(f, &reservation) == WLF_OK && f->signature[3] == index);
    CHECK(fixture_verify(f) == WLF_VALID);
  }
  CHECK(sign_from(f, &reservation) == WLF_ERR_EXHAUSTED);
  CHECK(wlf_reserve(&reservation, &f->key, &counter, 1) == WLF_ERR_EXHAUSTED);
}

static void failed_storage_reserves_nothing_and_skips(fixture *f) {
  wlf_counter counter = fixture_counter(f, 0);
  wlf_reservation reservation;
  f->storage_fails = true;
  CHECK(wlf_reserve(&reservation, &f->key, &counter, 3) == WLF_ERR_STORAGE && counter.next == 3);
  CHECK(sign_from(f, &reservation) == WLF_ERR_EXHAUSTED && fixture_signature_is_zero(f));
}

static void a_counter_must_be_whole_and_inside_the_tree(fixture *f) {
  wlf_counter past = fixture_counter(f, 17), wide = fixture_counter(f, 0), hookless = wide;
  wlf_reservation reservation;
  wide.end++;
  hookless.persist = NULL;
  CHECK(wlf_reserve(&reservation, &f->key, &past, 1) == WLF_ERR_INDEX);
  CHECK(wlf_reserve(&reservation, &f->key, &wide, 1) == WLF_ERR_INDEX);
  CHECK(wlf_reserve(&reservation, &f->key, &hookless, 1) == WLF_ERR_ARGUMENT);
}

static void another_keys_reservation_or_cache_signs_nothing(fixture *f) {
  fixture other;
  fixture_open(&other, "XMSS-SHA2_4_256_w16", f->engine, WLF_LEGACY, NULL);
  wlf_counter counter = fixture_counter(&other, 0);
  wlf_reservation reservation;
  CHECK(wlf_reserve(&reservation, &other.key, &counter, 1) == WLF_OK);
  CHECK(sign_from(f, &reservation) == WLF_ERR_ARGUMENT);
  f->paths = other.paths;
  CHECK(fixture_sign(f, 1) == WLF_ERR_ARGUMENT && fixture_signature_is_zero(f));
  fixture_close(&other);
}

static void a_signer_finishes_once(fixture *f) {
  wlf_counter counter = fixture_counter(f, 0);
  wlf_reservation reservation;
  wlf_signer signer;
  CHECK(wlf_reserve(&reservation, &f->key, &counter, 1) == WLF_OK);
  CHECK(wlf_sign_begin(&signer, f->engine, &f->key, &reservation, f->signature, f->size - 1) ==
        WLF_ERR_LENGTH);
  CHECK(wlf_sign_begin(&signer, f->engine, &f->key, &reservation, f->signature, f->size) == WLF_OK);
  CHECK(wlf_sign_update(&signer, "mess", 4) == WLF_OK &&
        wlf_sign_update(&signer, NULL, 0) == WLF_OK);
  CHECK(wlf_sign_update(&signer, "age", 3) == WLF_OK &&
        wlf_sign_finish(&signer, f->paths) == WLF_OK);
  CHECK(wlf_sign_update(&signer, "s", 1) == WLF_ERR_ARGUMENT);
  CHECK(wlf_sign_finish(&signer, f->paths) == WLF_ERR_ARGUMENT && fixture_verify(f) == WLF_VALID);
}

static wlf_status rejection(const fixture *f, const wlf_public_key *key, size_t size) {
  wlf_verifier verifier;
  wlf_verify_begin(&verifier, f->engine, key, f->signature, size);
  wlf_verify_update(&verifier, "message", 7);
  CHECK(wlf_verify_finish(&verifier) == WLF_INVALID);
  return verifier.status;
}

static void a_rejection_says_why(fixture *f) {
  wlf_verifier never_begun = {0};
  wlf_public_key undecoded = {0};
  CHECK(wlf_verify_finish(&never_begun) == WLF_INVALID && fixture_sign(f, 5) == WLF_OK);
  CHECK(rejection(f, &undecoded, 0) == WLF_ERR_PARAMS);
  CHECK(rejection(f, &f->key.pub, 0) == WLF_ERR_LENGTH);
  CHECK(rejection(f, &f->key.pub, f->size + 1) == WLF_ERR_LENGTH);
  f->signature[f->size - 1] ^= 1;
  CHECK(rejection(f, &f->key.pub, f->size) == WLF_ERR_MISMATCH);
  f->signature[3] += 16;
  CHECK(rejection(f, &f->key.pub, f->size) == WLF_ERR_INDEX);
}

static void a_public_key_decodes_at_its_own_length_only(fixture *f) {
  uint8_t bytes[70] = {0};
  wlf_public_key key;
  CHECK(wlf_public_key_encode(&f->key.pub, bytes, 68) == WLF_OK && fixture_sign(f, 0) == WLF_OK);
  for (size_t size = 0; size <= sizeof bytes; size++) {
    CHECK(wlf_public_key_decode(&key, WLF_XMSS, bytes, size) ==
          (size == 68 ? WLF_OK : WLF_ERR_LENGTH));
    wlf_verdict verdict = wlf_verify(f->engine, &key, "message", 7, f->signature, f->size);
    CHECK(verdict == (size == 68 ? WLF_VALID : WLF_INVALID));
  }
  CHECK(wlf_public_key_decode(&key, WLF_XMSSMT, bytes, 68) == WLF_ERR_PARAMS);
}

int main(void) {
  void (*const tests[])(fixture *) = {
      a_key_gives_exactly_its_signatures,
      failed_storage_reserves_nothing_and_skips,
      a_counter_must_be_whole_and_inside_the_tree,
      another_keys_reservation_or_cache_signs_nothing,
      a_signer_finishes_once,
      a_rejection_says_why,
      a_public_key_decodes_at_its_own_length_only,
  };
  gives_the_known_answers();
  for (size_t i = 0; i < sizeof tests / sizeof tests[0]; i++) {
    fixture f;
    open_key(&f, "XMSS-SHA2_4_256_w16");
    tests[i](&f);
    fixture_close(&f);
  }
}
