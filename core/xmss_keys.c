#include "core/xmss_keys.h"

#include "core/bytes.h"
#include "core/set.h"

/* A public key is OID || root || PUB_SEED (RFC 8391, section 4.1.7). */
size_t wlf_xmss_key_bytes(const wlf_params *params) { return 4 + 2 * (size_t)wlf_known(params)->n; }

wlf_status wlf_xmss_decode_key(wlf_public_key *key, wlf_scheme scheme, const uint8_t *bytes,
                               size_t size) {
  wlf_params params;
  if (size < 4) return WLF_ERR_LENGTH;
  wlf_status status = wlf_params_from_oid(&params, scheme, wlf_load_be32(bytes));
  if (status != WLF_OK) return status;
  if (size != wlf_xmss_key_bytes(&params)) return WLF_ERR_LENGTH;
  size_t n = wlf_known(&params)->n;
  key->params = params;
  wlf_copy(key->root, bytes + 4, n);
  wlf_copy(key->pub_seed, bytes + 4 + n, n);
  return WLF_OK;
}

void wlf_xmss_encode_key(const wlf_public_key *key, uint8_t *bytes) {
  size_t n = wlf_known(&key->params)->n;
  wlf_store_be32(bytes, key->params.oid);
  wlf_copy(wlf_copy(bytes + 4, key->root, n), key->pub_seed, n);
}

/* The seeds are SK_SEED || SK_PRF || PUB_SEED. */
size_t wlf_xmss_seed_bytes(const wlf_params *params) { return 3 * (size_t)wlf_known(params)->n; }

wlf_status wlf_xmss_take_seeds(wlf_private_key *key, const uint8_t *seeds) {
  size_t n = wlf_known(&key->pub.params)->n;
  if (key->derivation != WLF_SP800_208 && key->derivation != WLF_LEGACY) return WLF_ERR_ARGUMENT;
  wlf_copy(key->sk_seed, seeds, n);
  wlf_copy(key->sk_prf, seeds + n, n);
  wlf_copy(key->pub.pub_seed, seeds + 2 * n, n);
  return WLF_OK;
}

void wlf_xmss_encode_set(const wlf_params *params, uint8_t *bytes) {
  wlf_store_be32(bytes, params->oid);
}

wlf_status wlf_xmss_decode_set(wlf_params *params, wlf_scheme scheme, const uint8_t *bytes) {
  return wlf_params_from_oid(params, scheme, wlf_load_be32(bytes));
}
