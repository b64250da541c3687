#include "core/slh_dsa_keys.h"

#include "core/set.h"
#include "core/slh_dsa_set.h"

/* A public key is PK.seed || PK.root (FIPS 205, figure 16). */
size_t wlf_slh_dsa_key_bytes(const wlf_params *params) { return 2 * (size_t)wlf_known(params)->n; }

wlf_status wlf_slh_dsa_decode_key(wlf_public_key *key, wlf_scheme scheme, const uint8_t *bytes,
                                  size_t size) {
  wlf_params params;
  if (wlf_slh_dsa_params_of(&params, scheme) != WLF_OK) return WLF_ERR_PARAMS;
  size_t n = wlf_known(&params)->n;
  if (size != 2 * n) return WLF_ERR_LENGTH;
  key->params = params;
  wlf_copy(key->pub_seed, bytes, n);
  wlf_copy(key->root, bytes + n, n);
  return WLF_OK;
}

void wlf_slh_dsa_encode_key(const wlf_public_key *key, uint8_t *bytes) {
  size_t n = wlf_known(&key->params)->n;
  wlf_copy(wlf_copy(bytes, key->pub_seed, n), key->root, n);
}

/* The seeds are SK.seed || SK.prf || PK.seed, as a private key starts (figure 15). */
size_t wlf_slh_dsa_seed_bytes(const wlf_params *params) { return 3 * (size_t)wlf_known(params)->n; }

wlf_status wlf_slh_dsa_take_seeds(wlf_private_key *key, const uint8_t *seeds) {
  size_t n = wlf_known(&key->pub.params)->n;
  if (key->derivation != WLF_SP800_208) return WLF_ERR_ARGUMENT;
  wlf_copy(key->sk_seed, seeds, n);
  wlf_copy(key->sk_prf, seeds + n, n);
  wlf_copy(key->pub.pub_seed, seeds + 2 * n, n);
  return WLF_OK;
}
