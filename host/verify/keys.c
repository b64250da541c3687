#include "host/verify/keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/hash_stream.h"
#include "core/lms_set.h"

enum { INTEGER = 2, BIT_STRING = 3, OCTET_STRING = 4, OID = 6, SEQUENCE = 0x30, VERSION = 0xa0 };

static const char certificate[] =
    "it has a certificate, which this program does not read. Give the signer's public key, which "
    "`winterleaf export --format pem` writes from it";
static const char private_key[] = "it is a private key. Give the public key";

/* Moves past a DER element with this tag, and gives its content. */
static bool take(span *from, uint8_t tag, span *content) {
  if (from->size < 2 || from->bytes[0] != tag) return false;
  size_t size = from->bytes[1], header = 2;
  if (size >= 0x80) {
    header += size - 0x80;
    if (header == 2 || header > 5 || header > from->size) return false;
    size = 0;
    for (size_t i = 2; i < header; i++) size = size << 8 | from->bytes[i];
  }
  if (size > from->size - header) return false;
  *content = (span){from->bytes + header, size};
  *from = (span){content->bytes + size, from->size - header - size};
  return true;
}

static bool starts_with(span data, uint8_t tag) { return data.size > 0 && data.bytes[0] == tag; }

static bool find_scheme(trusted_key *trusted, span oid, wlf_scheme *scheme) {
  static const struct {
    wlf_scheme scheme;
    uint8_t size, bytes[11];
  } known[] = {
      {WLF_XMSS, 8, {0x2b, 6, 1, 5, 5, 7, 6, 34}}, /* RFC 9802 */
      {WLF_XMSSMT, 8, {0x2b, 6, 1, 5, 5, 7, 6, 35}},
      {WLF_HSS, 11, {0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 1, 9, 16, 3, 17}},
      {WLF_XMSS, 9, {4, 0, 127, 0, 15, 1, 1, 13, 0}}, /* the older form, of Botan and ISARA */
      {WLF_XMSSMT, 9, {4, 0, 127, 0, 15, 1, 1, 14, 0}},
  };
  static const uint8_t nist[] = {0x60, 0x86, 0x48, 1, 0x65, 3, 4, 3}; /* RFC 9909 */
  if (oid.size == sizeof nist + 1 && memcmp(oid.bytes, nist, sizeof nist) == 0) {
    int last = oid.bytes[sizeof nist];
    trusted->is_prehashed = last > WLF_SLH_DSA_SHAKE_256F;
    *scheme = (wlf_scheme)(trusted->is_prehashed ? last - 15 : last);
    return wlf_is_slh_dsa(*scheme);
  }
  for (size_t i = 0; i < WLF_COUNT(known); i++) {
    *scheme = known[i].scheme;
    if (oid.size == known[i].size && memcmp(oid.bytes, known[i].bytes, oid.size) == 0) return true;
  }
  return false;
}

/* RFC 5280, section 4.1. The first members' types tell it from other structures. */
static const char *read_key_info(trusted_key *trusted, span der, wlf_scheme *scheme, span *raw) {
  static const char damaged[] = "its DER is damaged, cut short, or not a public key";
  span info, algorithm, oid, bits;
  if (!take(&der, SEQUENCE, &info) || der.size > 0) return damaged;
  if (starts_with(info, INTEGER)) return private_key;
  if (!take(&info, SEQUENCE, &algorithm)) return damaged;
  if (starts_with(algorithm, VERSION) || starts_with(algorithm, INTEGER)) return certificate;
  if (!take(&algorithm, OID, &oid) || !take(&info, BIT_STRING, &bits)) return damaged;
  if (!find_scheme(trusted, oid, scheme))
    return "its algorithm is not XMSS, XMSS^MT, HSS or SLH-DSA";
  if (algorithm.size > 0 || info.size > 0 || !starts_with(bits, 0)) return damaged;
  *raw = bits = (span){bits.bytes + 1, bits.size - 1};
  if (wlf_is_slh_dsa(*scheme) || !starts_with(bits, OCTET_STRING)) return NULL;
  return take(&bits, OCTET_STRING, raw) && bits.size == 0 ? NULL : damaged;
}

/* The start of the SHA-256 of the set's name, a zero byte and the raw key. */
static void take_fingerprint(trusted_key *trusted, span raw) {
  wlf_public_key sha256 = {0};
  wlf_context ctx;
  wlf_hash_stream stream;
  uint8_t digest[WLF_MAX_N];
  wlf_params_from_name(&sha256.params, "XMSS-SHA2_10_256");
  wlf_context_init(&ctx, wlf_engine_portable(), &sha256, NULL);
  wlf_hash_begin(&stream, WLF_SHA256);
  wlf_hash_update(&ctx, &stream, (uint8_t *)trusted->set, strlen(trusted->set) + 1);
  wlf_hash_update(&ctx, &stream, raw.bytes, raw.size);
  wlf_hash_finish(&ctx, &stream, digest);
  for (size_t i = 0; i < FINGERPRINT_DIGITS / 2; i++) {
    snprintf(trusted->fingerprint + 2 * i, 3, "%02x", digest[i]);
  }
}

typedef struct reading {
  keyring *ring;
  const char *pub;
  const wlf_params *params;
  const char *if_no_key;
} reading;

static bool decodes(wlf_scheme scheme, span raw) {
  wlf_public_key key;
  return wlf_public_key_decode(&key, scheme, raw.bytes, raw.size) == WLF_OK;
}

static bool has_lms_types(span raw, size_t at) {
  return raw.size >= at + 8 && wlf_is_lms_type(wlf_load_be32(raw.bytes + at)) &&
         wlf_is_lmots_type(wlf_load_be32(raw.bytes + at + 4));
}

static bool is_same_set(const wlf_params *found, const wlf_params *named) {
  return found->scheme == named->scheme && found->oid == named->oid && found->d == named->d &&
         found->types[0].lmots == named->types[0].lmots;
}

/* A raw key of HSS is told by its typecodes, and a bare LMS key gets its count of levels in `room`.
 */
static const char *read_raw(span *raw, const wlf_params *params, wlf_scheme *scheme,
                            uint8_t *room) {
  bool fits_xmss = decodes(WLF_XMSS, *raw) || decodes(WLF_XMSSMT, *raw);
  if (params && params->scheme != WLF_HSS) return NULL;
  if (!has_lms_types(*raw, 0) && !has_lms_types(*raw, 4)) return NULL;
  if (fits_xmss && !params) {
    return "it starts as a key of HSS, but has the length of one of XMSS. Check that nothing was "
           "added to it, and name its set with --params";
  }
  *scheme = WLF_HSS;
  if (raw->size % 8 == 0 && raw->size <= WLF_LMS_ROOT_AT + WLF_MAX_N) {
    wlf_copy(wlf_to_byte(room, 1, 4), raw->bytes, raw->size);
    *raw = (span){room, 4 + raw->size};
  }
  return NULL;
}

/* Its raw key is just random bytes, which may look like DER or text. No DER has its length. */
static bool may_be_slh_dsa(span data, const wlf_params *params) {
  if (params) return wlf_is_stateless(params) && data.size == wlf_public_key_bytes(params);
  return data.size == 32 || data.size == 48 || data.size == 64;
}

static const char *decode(trusted_key *trusted, span data, const wlf_params *params) {
  uint8_t room[4 + WLF_LMS_ROOT_AT + WLF_MAX_N];
  wlf_scheme scheme = params ? params->scheme : WLF_XMSS;
  bool is_der = starts_with(data, SEQUENCE) && !may_be_slh_dsa(data, params);
  const char *refusal = is_der ? read_key_info(trusted, data, &scheme, &data)
                               : read_raw(&data, params, &scheme, room);
  if (refusal) return refusal;
  trusted->assumed_xmss = !is_der && !params && scheme == WLF_XMSS;
  if (wlf_public_key_decode(&trusted->key, scheme, data.bytes, data.size) == WLF_OK) {
    wlf_params_name(&trusted->key.params, trusted->set);
    take_fingerprint(trusted, data);
    if (params && is_same_set(&trusted->key.params, params)) { /* which may tell lower levels too */
      wlf_params_name(params, trusted->set);
      trusted->key.params = *params;
    }
    return NULL;
  }
  if (is_der) return "its key has an unknown parameter set, or a length that does not fit it";
  if (!params && decodes(WLF_XMSSMT, data)) {
    return "a raw key is read as XMSS, and this one fits only XMSS^MT. Name its set with --params";
  }
  if (!params && may_be_slh_dsa(data, NULL)) {
    return "it is no whole key of XMSS or LMS. If it is a raw key of SLH-DSA, add --params";
  }
  return "it is neither PEM in UTF-8 or UTF-16, nor a whole raw key. Check that it is the right "
         "file, and any --params";
}

static const char *add_block(void *user, const char *label, span block) {
  reading *r = user;
  keyring *ring = r->ring;
  if (strstr(label, "CERTIFICATE")) return certificate;
  if (strstr(label, "PRIVATE KEY")) r->if_no_key = private_key;
  if (*label && strcmp(label, "PUBLIC KEY") != 0) return NULL;
  if (ring->count == ring->room) {
    trusted_key *larger = realloc(ring->keys, (2 * ring->room + 1) * sizeof *larger);
    if (!larger) return "there is no memory for its keys";
    ring->keys = larger, ring->room = 2 * ring->room + 1;
  }
  ring->keys[ring->count] = (trusted_key){.pub = r->pub};
  return decode(&ring->keys[ring->count++], block, r->params);
}

const char *add_keys(keyring *ring, const char *pub, span content, const wlf_params *params) {
  reading r = {ring, pub, params, "none of its PEM blocks is a PUBLIC KEY"};
  size_t first = ring->count;
  const char *refusal =
      may_be_slh_dsa(content, params) ? add_block(&r, "", content) : unwrap(content, add_block, &r);
  if (refusal) return refusal;
  for (size_t i = first; i < ring->count; i++) {
    if (!params || is_same_set(&ring->keys[i].key.params, params)) return NULL;
  }
  return ring->count == first ? r.if_no_key
                              : "it is a key of another set. Correct or drop --params";
}

const char *set_mode(trusted_key *trusted, wlf_slh_dsa_mode asked) {
  const wlf_params *p = &trusted->key.params;
  trusted->mode = asked;
  if (!wlf_is_stateless(p) && (asked.context_size > 0 || asked.prehash != WLF_PURE)) {
    return "only SLH-DSA has a context or a pre-hash. Drop that option";
  }
  if (!trusted->is_prehashed) return NULL;
  trusted->mode.prehash = p->hash == WLF_SHA256   ? WLF_PREHASH_SHA256
                          : p->hash == WLF_SHA512 ? WLF_PREHASH_SHA512
                          : p->n == 16            ? WLF_PREHASH_SHAKE128
                                                  : WLF_PREHASH_SHAKE256;
  bool agrees = asked.prehash == WLF_PURE || asked.prehash == trusted->mode.prehash;
  return agrees ? NULL : "its OID allows only another pre-hash";
}
