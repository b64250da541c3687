/* Keys and their sizes, for any scheme. */
#include "winterleaf/key.h"

#include "core/scheme.h"

size_t wlf_public_key_bytes(const wlf_params *params) {
  return wlf_public_half_of(params->scheme)->key_bytes(params);
}

size_t wlf_signature_bytes(const wlf_params *params) {
  return wlf_public_half_of(params->scheme)->signature_bytes(params);
}

size_t wlf_seed_bytes(const wlf_params *params) {
  return wlf_secret_half_of(params->scheme)->seed_bytes(params);
}

wlf_status wlf_public_key_decode(wlf_public_key *key, wlf_scheme scheme, const uint8_t *bytes,
                                 size_t size) {
  wlf_zero(key, sizeof *key);
  return wlf_public_half_of(scheme)->decode_key(key, scheme, bytes, size);
}

wlf_status wlf_public_key_encode(const wlf_public_key *key, uint8_t *bytes, size_t size) {
  if (size != wlf_public_key_bytes(&key->params)) return WLF_ERR_LENGTH;
  wlf_public_half_of(key->params.scheme)->encode_key(key, bytes);
  return WLF_OK;
}

wlf_status wlf_private_key_init(wlf_private_key *key, const wlf_params *params,
                                wlf_derivation derivation, const uint8_t *seeds, size_t size) {
  if (size != wlf_seed_bytes(params)) return WLF_ERR_LENGTH;
  const wlf_params set = *params; /* which may lie in the key */
  wlf_zero(key, sizeof *key);
  key->pub.params = set, key->derivation = derivation;
  return wlf_secret_half_of(set.scheme)->take_seeds(key, seeds);
}
