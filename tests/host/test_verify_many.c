/* Many signatures in one call get the verdicts that they get alone. */
#include "core/context.h"
#include "tests/support/fixture.h"

enum { CLAIMS = 43 }; /* two rows and a part */

static wlf_status expected_status(size_t i) {
  switch (i) {
    case 2: return WLF_ERR_LENGTH;
    case 3: return WLF_ERR_INDEX;
    case 17:
    case 20:
    case 26:
    case 31:
    case 42: return WLF_ERR_MISMATCH;
    default: return WLF_OK;
  }
}

/* The indices are out of order and repeat. In XMSS^MT, a row of them spans several trees. */
static void make_claims(fixture *f, wlf_claim *claims) {
  const wlf_params *p = &f->key.pub.params;
  uint8_t *copies[CLAIMS];
  for (size_t i = 0; i < CLAIMS; i++) {
    CHECK(fixture_sign(f, (i * 7 % 19 + (i % 11 == 0 ? 20 : 0)) % (UINT64_C(1) << p->h)) == WLF_OK);
    CHECK((copies[i] = malloc(f->size)));
    claims[i] = (wlf_claim){"message", 7, memcpy(copies[i], f->signature, f->size), f->size, 0, 0};
  }
  claims[2].signature_size--;
  bool is_hss = p->scheme == WLF_HSS;
  copies[3][is_hss ? 4 : 0] = 0xff;
  claims[17].message = "massage";
  copies[20][is_hss ? 7 : p->index_bytes - 1] ^= 1;
  copies[26][16 + p->n] ^= 1;
  copies[31][f->size - 1] ^= 1;
  claims[42].message_size = 0;
}

static void check_verdicts(const wlf_engine *engine, const wlf_public_key *key, wlf_claim *claims,
                           size_t count, unsigned threads) {
  for (size_t i = 0; i < CLAIMS; i++)
    claims[i].verdict = WLF_VALID, claims[i].status = WLF_ERR_FAULT;
  wlf_verify_many(engine, key, claims, count, threads);
  for (size_t i = 0; i < count; i++) {
    CHECK(claims[i].status == expected_status(i));
    CHECK(claims[i].verdict == (expected_status(i) == WLF_OK ? WLF_VALID : WLF_INVALID));
  }
  CHECK(count == CLAIMS || claims[count].status == WLF_ERR_FAULT);
}

static void each_claim_gets_its_own_verdict(const char *name) {
  fixture f;
  wlf_params params;
  wlf_claim claims[CLAIMS];
  CHECK(wlf_params_from_name(&params, name) == WLF_OK);
  fixture_open(&f, name, wlf_engine_best(&params), WLF_SP800_208, NULL);
  make_claims(&f, claims);
  for (size_t i = 0; wlf_engine_at(i); i++) {
    if (wlf_engine_available(wlf_engine_at(i)))
      check_verdicts(wlf_engine_at(i), &f.key.pub, claims, CLAIMS, 1);
  }
  check_verdicts(f.engine, &f.key.pub, claims, CLAIMS, 5);
  check_verdicts(f.engine, &f.key.pub, claims, 4, 0);
  check_verdicts(f.engine, &f.key.pub, claims, 0, 0);
  for (size_t i = 0; i < CLAIMS; i++) free((void *)(uintptr_t)claims[i].signature);
  fixture_close(&f);
}

static wlf_status refuse(wlf_context *ctx, const wlf_engine *engine) {
  (void)ctx, (void)engine;
  return WLF_ERR_UNSUPPORTED;
}

static void a_bad_key_or_engine_verifies_nothing(void) {
  fixture f;
  fixture_open(&f, "XMSS-SHA2_1_256_w4", wlf_engine_portable(), WLF_SP800_208, NULL);
  CHECK(fixture_sign(&f, 0) == WLF_OK);
  wlf_claim claim = {"message", 7, f.signature, f.size, WLF_VALID, WLF_OK};
  wlf_verify_many(&(wlf_engine){"absent", refuse}, &f.key.pub, &claim, 1, 0);
  CHECK(claim.verdict == WLF_INVALID && claim.status == WLF_ERR_UNSUPPORTED);

  wlf_public_key key;
  CHECK(wlf_public_key_decode(&key, WLF_XMSS, f.signature, 3) != WLF_OK);
  wlf_verify_many(wlf_engine_best(&key.params), &key, &claim, 1, 0);
  CHECK(claim.verdict == WLF_INVALID && claim.status == WLF_ERR_PARAMS);
  fixture_close(&f);
}

int main(void) {
  each_claim_gets_its_own_verdict("XMSS-SHA2_4_256_w16");
  each_claim_gets_its_own_verdict("XMSSMT-SHA2_12/3_256_w4");
  each_claim_gets_its_own_verdict("XMSS-SHA2_2_256_w2"); /* more chains than one batch */
  each_claim_gets_its_own_verdict("XMSSMT-SHAKE256_4/2_192_w4");
  each_claim_gets_its_own_verdict("LMS_SHA256_M32_H5_W1");
  each_claim_gets_its_own_verdict("LMS_SHAKE_M24_H5_W2");
  each_claim_gets_its_own_verdict("LMS_SHA256_M24_H5_W2_H5_W1");
  a_bad_key_or_engine_verifies_nothing();
}
