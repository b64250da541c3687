/* The verifier accepts what was signed and nothing else, under any OID and at any length. */
#include "tests/assurance/fuzz/input.h"

/* Each hash and length, several layers, and digits that straddle bytes. All are quick to verify. */
static const char *const names[] = {
    "XMSS-SHA2_2_256_w2",
    "XMSS-SHA2_3_192_w4",
    "XMSSMT-SHA2_4/2_192_w2",
    "XMSS-SHA2_1_512_w2",
    "XMSS-SHAKE256_1_192_w8",
    "XMSS-SHAKE_1_256_w2",
    "XMSS-SHA2_1_192_w16",
    "XMSS-KECCAK400_1_256_w2",
    "LMS_SHA256_M24_H5_W2",
    "LMS_SHA256_M32_H5_W1_H5_W2",
    "LMS_SHAKE_M24_H5_W2_H5_W1_H5_W2",
    "SLH-DSA-SHA2-128f",
};

enum { MOST_STEPS = 1 << 14 }; /* sets with more steps in their chains only slow the search */

typedef struct sample {
  wlf_scheme scheme;
  buffer key, message, signature;
} sample;

static sample samples[WLF_COUNT(names)];

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  static uint8_t message[] = "message";
  (void)argc, (void)argv;
  for (size_t i = 0; i < WLF_COUNT(names); i++) {
    fixture f;
    uint8_t raw[4 + 2 * WLF_MAX_N];
    fixture_open(&f, names[i], wlf_engine_portable(), WLF_SP800_208, NULL);
    buffer key = {raw, wlf_public_key_bytes(&f.key.pub.params)};
    CHECK(wlf_public_key_encode(&f.key.pub, key.bytes, key.size) == WLF_OK);
    CHECK(fixture_sign(&f, 1) == WLF_OK);
    samples[i] = (sample){f.key.pub.params.scheme,
                          resized(key, key.size),
                          {message, 7},
                          resized((buffer){f.signature, f.size}, f.size)};
    fixture_close(&f);
  }
  return 0;
}

/* The genuine key with edits, or its bytes under another OID, at the length which that asks for. */
static buffer take_key(input *in, buffer genuine, wlf_scheme *scheme) {
  uint32_t oid = wlf_load_be32(genuine.bytes);
  if (take(in, 1) % 4 == 3) {
    *scheme = (wlf_scheme)(take(in, 1) % 32);
    oid = take(in, 1) % 2 ? take(in, 1) : oid ^ take(in, 4);
  }
  wlf_params params;
  bool known = wlf_params_from_oid(&params, *scheme, oid) == WLF_OK;
  buffer key =
      resized(genuine, take_size(in, known ? wlf_public_key_bytes(&params) : genuine.size));
  if (key.size >= 4) wlf_store_be32(key.bytes, oid);
  edit(in, key);
  return key;
}

static bool read_on(void *user, uint8_t *to, size_t size) {
  buffer *left = user;
  if (size > left->size) return false;
  memcpy(to, left->bytes, size);
  left->bytes += size, left->size -= size;
  return true;
}

static wlf_verdict verify_in_parts(input *in, const wlf_public_key *key, buffer message,
                                   buffer signature) {
  wlf_verifier verifier;
  wlf_signature_stream stream = {.read = read_on, .user = &signature};
  bool may_stream =
      key->params.scheme > WLF_HSS && signature.size <= wlf_signature_bytes(&key->params);
  if (may_stream && take(in, 1) % 2) {
    wlf_slh_dsa_verify_stream(&verifier, wlf_engine_portable(), key, NULL, &stream);
  } else {
    wlf_verify_begin(&verifier, wlf_engine_portable(), key, signature.bytes, signature.size);
  }
  for (size_t done = 0, part; done < message.size; done += part) {
    part = 256 - take(in, 1);
    part = WLF_MIN(part, message.size - done);
    wlf_verify_update(&verifier, message.bytes + done, part);
  }
  wlf_verdict verdict = wlf_verify_finish(&verifier);
  CHECK((verdict == WLF_VALID) == (verifier.status == WLF_OK));
  CHECK(wlf_verify_finish(&verifier) == WLF_INVALID);
  return verdict;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  input in = {data, data + size};
  const sample *genuine = &samples[take(&in, 1) % WLF_COUNT(samples)];
  wlf_scheme scheme = genuine->scheme;
  wlf_public_key key;
  buffer raw = take_key(&in, genuine->key, &scheme);
  wlf_public_key_decode(&key, scheme, raw.bytes, raw.size); /* the verdict alone must be enough */

  buffer message = resized(genuine->message, (genuine->message.size + take(&in, 2)) % 1024);
  size_t expected = wlf_signature_bytes(&key.params);
  buffer signature =
      resized(genuine->signature, take_size(&in, expected ? expected : genuine->signature.size));
  edit(&in, message), edit(&in, signature);

  if (key.params.d * key.params.len << key.params.log_w <= MOST_STEPS) {
    bool is_genuine = scheme == genuine->scheme && same(raw, genuine->key) &&
                      same(message, genuine->message) && same(signature, genuine->signature);
    wlf_verdict verdict = verify_in_parts(&in, &key, message, signature);
    CHECK(verdict == (is_genuine ? WLF_VALID : WLF_INVALID));
  }
  free(raw.bytes), free(message.bytes), free(signature.bytes);
  return 0;
}
