#include "winterleaf/key.h"

#include "core/bytes.h"
#include "core/set.h"

wlf_status wlf_public_key_decode(wlf_public_key *key, wlf_scheme scheme, const uint8_t *bytes,
                                 size_t size) {
  wlf_params params;
  wlf_zero(key, sizeof *key);
  if (size < 4) return WLF_ERR_LENGTH;
  wlf_status status = wlf_params_from_oid(&params, scheme, wlf_load_be32(bytes));
  if (status != WLF_OK) return status;
  if (size != wlf_public_key_bytes(&params)) return WLF_ERR_LENGTH;
  size_t n = wlf_known(&params)->n;
  key->params = params;
  wlf_copy(key->root, bytes + 4, n);
  wlf_copy(key->pub_seed, bytes + 4 + n, n);
  return WLF_OK;
}

wlf_status wlf_public_key_encode(const wlf_public_key *key, uint8_t *bytes, size_t size) {
  if (size != wlf_public_key_bytes(&key->params)) return WLF_ERR_LENGTH;
  size_t n = key->params.n;
  wlf_store_be32(bytes, key->params.oid);
  wlf_copy(bytes + 4, key->root, n);
  wlf_copy(bytes + 4 + n, key->pub_seed, n);
  return WLF_OK;
}

wlf_status wlf_private_key_init(wlf_private_key *key, const wlf_params *params,
                                wlf_derivation derivation, const uint8_t *seeds, size_t size) {
  size_t n = params->n;
  if (size != 3 * n) return WLF_ERR_LENGTH;
  if (derivation != WLF_SP800_208 && derivation != WLF_LEGACY) return WLF_ERR_ARGUMENT;
  *key = (wlf_private_key){.pub.params = *params, .derivation = derivation};
  wlf_copy(key->sk_seed, seeds, n);
  wlf_copy(key->sk_prf, seeds + n, n);
  wlf_copy(key->pub.pub_seed, seeds + 2 * n, n);
  return WLF_OK;
}
