/* A device key's bytes. docs/device.md has their layout. */
#include "core/device_key.h"

#include "core/mac.h"

static const uint8_t marker[] = "WLF device key\n";

enum { FORMAT = 2 };
enum { FORMAT_AT = sizeof marker, SCHEME_AT, DERIVATION_AT, K_AT, SET_AT };
enum {
  FIRST_AT = SET_AT + WLF_STORED_SET_BYTES,
  END_AT = 40,
  ID_AT = 48,
  SEEDS_AT = ID_AT + WLF_DEVICE_ID_BYTES
};

size_t wlf_device_key_bytes(const wlf_params *params) {
  return SEEDS_AT + 5 * (size_t)wlf_known(params)->n;
}

static bool is_sane(const wlf_device_key *stored) {
  return stored->k <= WLF_MAX_K && stored->first < stored->end &&
         stored->end <= wlf_capacity(&stored->key.pub.params);
}

WLF_SELDOM wlf_status wlf_device_key_encode(const wlf_engine *engine, const wlf_device_key *stored,
                                            uint8_t *bytes, size_t size) {
  const wlf_private_key *key = &stored->key;
  size_t n = wlf_known(&key->pub.params)->n;
  wlf_context ctx;
  if (wlf_is_stateless(&key->pub.params)) return WLF_ERR_UNSUPPORTED;
  if (size != wlf_device_key_bytes(&key->pub.params)) return WLF_ERR_LENGTH;
  if (!is_sane(stored)) return WLF_ERR_ARGUMENT;
  if (wlf_context_init(&ctx, engine, &key->pub, key) != WLF_OK) return ctx.status;

  wlf_zero(bytes, SEEDS_AT);
  wlf_copy(bytes, marker, sizeof marker);
  bytes[FORMAT_AT] = FORMAT;
  bytes[SCHEME_AT] = (uint8_t)key->pub.params.scheme;
  bytes[DERIVATION_AT] = (uint8_t)key->derivation;
  bytes[K_AT] = (uint8_t)stored->k;
  wlf_secret(&ctx)->encode_set(&key->pub.params, bytes + SET_AT);
  wlf_store_be64(bytes + FIRST_AT, stored->first);
  wlf_store_be64(bytes + END_AT, stored->end);
  wlf_copy(bytes + ID_AT, stored->device_id, WLF_DEVICE_ID_BYTES);
  uint8_t *end = wlf_copy(bytes + SEEDS_AT, key->sk_seed, n);
  end = wlf_copy(end, key->sk_prf, n);
  end = wlf_copy(end, key->pub.pub_seed, n);
  wlf_copy(end, key->pub.root, n);
  wlf_mac_append(&ctx, bytes, size);
  return ctx.status;
}

static wlf_status decode_set(wlf_params *params, const uint8_t *bytes) {
  wlf_scheme scheme = (wlf_scheme)bytes[SCHEME_AT];
  return wlf_secret_half_of(scheme)->decode_set(params, scheme, bytes + SET_AT);
}

static wlf_status decode(const wlf_engine *engine, wlf_device_key *stored, const uint8_t *bytes,
                         size_t size) {
  wlf_params params;
  wlf_context ctx;
  if (size < ID_AT || !wlf_equal(bytes, marker, sizeof marker)) return WLF_ERR_ABSENT;
  *stored = (wlf_device_key){.format = bytes[FORMAT_AT]};
  if (stored->format < 1 || stored->format > FORMAT) return WLF_ERR_UNSUPPORTED;
  wlf_status status = decode_set(&params, bytes);
  if (status != WLF_OK) return status;
  size_t n = wlf_known(&params)->n, seeds_at = stored->format == 1 ? ID_AT : SEEDS_AT;
  stored->size = seeds_at + 5 * n;
  if (size < stored->size) return WLF_ERR_LENGTH;

  wlf_private_key *key = &stored->key;
  if (bytes[DERIVATION_AT] > WLF_LEGACY) return WLF_ERR_DAMAGED;
  key->pub.params = params, key->derivation = (wlf_derivation)bytes[DERIVATION_AT];
  wlf_copy(key->sk_seed, bytes + seeds_at, n);
  wlf_copy(key->sk_prf, bytes + seeds_at + n, n);
  wlf_copy(key->pub.pub_seed, bytes + seeds_at + 2 * n, n);
  wlf_copy(key->pub.root, bytes + seeds_at + 3 * n, n);
  wlf_copy(stored->device_id, bytes + ID_AT, seeds_at - ID_AT);
  stored->first = wlf_load_be64(bytes + FIRST_AT);
  stored->end = wlf_load_be64(bytes + END_AT);
  stored->k = bytes[K_AT];
  if (wlf_context_init(&ctx, engine, &key->pub, key) != WLF_OK) return ctx.status;
  if (!is_sane(stored) || !wlf_mac_matches(&ctx, bytes, stored->size)) {
    wlf_fail(&ctx, WLF_ERR_DAMAGED);
  }
  return ctx.status;
}

WLF_SELDOM wlf_status wlf_device_key_decode(const wlf_engine *engine, wlf_device_key *stored,
                                            const uint8_t *bytes, size_t size) {
  wlf_status status = decode(engine, stored, bytes, size);
  if (status != WLF_OK) wlf_wipe(stored, sizeof *stored);
  return status;
}

static bool is_same_set(const wlf_params *a, const wlf_params *b) {
  return a->scheme == b->scheme && a->family == b->family && a->hash == b->hash &&
         a->oid == b->oid && a->n == b->n && a->padding == b->padding && a->h == b->h &&
         a->d == b->d && a->tree_height == b->tree_height && a->log_w == b->log_w &&
         a->index_bytes == b->index_bytes && a->len1 == b->len1 && a->len == b->len &&
         wlf_equal((const uint8_t *)a->types, (const uint8_t *)b->types, wlf_types_bytes(a));
}

bool wlf_device_key_matches(const wlf_device_key *stored, const uint8_t *bytes, size_t size) {
  const wlf_private_key *key = &stored->key;
  wlf_params params;
  if (size < ID_AT) return false;
  if (decode_set(&params, bytes) != WLF_OK || !is_same_set(&params, &key->pub.params)) return false;
  size_t n = wlf_known(&params)->n, seeds_at = bytes[FORMAT_AT] == 1 ? ID_AT : SEEDS_AT;
  const uint8_t *seeds = bytes + seeds_at;
  return size >= seeds_at + 4 * n && bytes[DERIVATION_AT] == key->derivation &&
         bytes[K_AT] == stored->k && wlf_load_be64(bytes + FIRST_AT) == stored->first &&
         wlf_load_be64(bytes + END_AT) == stored->end && wlf_equal(seeds, key->sk_seed, n) &&
         wlf_equal(seeds + n, key->sk_prf, n) && wlf_equal(seeds + 2 * n, key->pub.pub_seed, n) &&
         wlf_equal(seeds + 3 * n, key->pub.root, n);
}
