#include "core/lms_keys.h"

#include "core/lms_set.h"
#include "core/set.h"

uint8_t *wlf_lms_start_key(uint8_t *bytes, wlf_lms_types types, const uint8_t *identifier) {
  wlf_store_be32(bytes, types.lms);
  wlf_store_be32(bytes + 4, types.lmots);
  return wlf_copy(bytes + WLF_LMS_I_AT, identifier, WLF_LMS_I_BYTES);
}

/* An HSS public key is u32(L) and the top tree's (RFC 8554, section 6.1). */
size_t wlf_lms_key_bytes(const wlf_params *params) {
  return 4 + WLF_LMS_ROOT_AT + (size_t)wlf_known(params)->n;
}

wlf_status wlf_lms_decode_key(wlf_public_key *key, wlf_scheme scheme, const uint8_t *bytes,
                              size_t size) {
  wlf_params params;
  if (scheme != WLF_HSS) return WLF_ERR_PARAMS;
  if (size < 4 + WLF_LMS_I_AT) return WLF_ERR_LENGTH;
  const uint8_t *top = bytes + 4;
  wlf_status status = wlf_lms_params_of_key(&params, wlf_load_be32(bytes), wlf_load_be32(top),
                                            wlf_load_be32(top + 4));
  if (status != WLF_OK) return status;
  if (size != wlf_lms_key_bytes(&params)) return WLF_ERR_LENGTH;
  key->params = params;
  wlf_copy(key->pub_seed, top + WLF_LMS_I_AT, WLF_LMS_I_BYTES);
  wlf_copy(key->root, top + WLF_LMS_ROOT_AT, wlf_known(&params)->n);
  return WLF_OK;
}

void wlf_lms_encode_key(const wlf_public_key *key, uint8_t *bytes) {
  const wlf_params *p = wlf_known(&key->params);
  wlf_store_be32(bytes, p->d);
  wlf_copy(wlf_lms_start_key(bytes + 4, p->types[0], key->pub_seed), key->root, p->n);
}

/* The seeds are the top tree's I || SEED. */
size_t wlf_lms_seed_bytes(const wlf_params *params) {
  return WLF_LMS_I_BYTES + (size_t)wlf_known(params)->n;
}

wlf_status wlf_lms_take_seeds(wlf_private_key *key, const uint8_t *seeds) {
  const wlf_params *p = wlf_known(&key->pub.params);
  if (!wlf_lms_is_whole(p)) return WLF_ERR_PARAMS;
  if (key->derivation != WLF_SP800_208) return WLF_ERR_ARGUMENT;
  wlf_copy(key->pub.pub_seed, seeds, WLF_LMS_I_BYTES);
  wlf_copy(key->sk_seed, seeds + WLF_LMS_I_BYTES, p->n);
  return WLF_OK;
}

/* The top tree's type, and then for each level 8 times its height plus its W less one. */
void wlf_lms_encode_set(const wlf_params *params, uint8_t *bytes) {
  const wlf_params *p = wlf_known(params);
  wlf_store_be32(bytes, p->oid);
  for (size_t level = 0; level < p->d; level++) {
    bytes[4 + level] =
        (uint8_t)(8 * wlf_lms_height(p->types[level]) + wlf_lmots_log_w(p->types[level]) - 1);
  }
}

wlf_status wlf_lms_decode_set(wlf_params *params, wlf_scheme scheme, const uint8_t *bytes) {
  wlf_lms_types types[WLF_MAX_LEVELS];
  size_t levels = 0;
  if (scheme != WLF_HSS || !wlf_is_lms_type(wlf_load_be32(bytes))) return WLF_ERR_PARAMS;
  wlf_family family = wlf_lms_family((wlf_lms_types){.lms = bytes[3]});
  for (const uint8_t *at = bytes + 4; levels < WLF_MAX_LEVELS && *at != 0; at++) {
    types[levels++] = wlf_lms_types_of(family, *at / 8u, *at % 8u + 1);
  }
  return wlf_lms_params_from_types(params, types, levels);
}
