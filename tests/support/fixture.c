#include "tests/support/fixture.h"

#include "core/set.h"
#include "core/slh_dsa_set.h"

void fixture_open(fixture *f, const char *name, const wlf_engine *engine, wlf_derivation derivation,
                  const wlf_store *store) {
  wlf_params params;
  CHECK(wlf_params_from_name(&params, name) == WLF_OK);
  fixture_open_set(f, params, engine, derivation, store);
}

void fixture_open_set(fixture *f, wlf_params params, const wlf_engine *engine,
                      wlf_derivation derivation, const wlf_store *store) {
  uint8_t seeds[3 * WLF_MAX_N];
  for (size_t i = 0; i < sizeof seeds; i++) seeds[i] = (uint8_t)i;
  size_t cache_bytes = wlf_cache_bytes(&params);
  *f = (fixture){.engine = engine, .size = wlf_signature_bytes(&params)};
  CHECK((f->memory = malloc(cache_bytes)) && (f->signature = calloc(f->size, 1)));
  CHECK(wlf_private_key_init(&f->key, &params, derivation, seeds, wlf_seed_bytes(&params)) ==
        WLF_OK);
  CHECK(wlf_cache_init(&f->paths, f->memory, cache_bytes, &f->key, store) == WLF_OK);
  CHECK(wlf_keygen(engine, &f->key, f->paths) == WLF_OK);
}

wlf_params smallest_set(wlf_family family, unsigned h, unsigned w) {
  wlf_params params;
  if (WLF_FAMILY_IS_SLH_DSA(family)) {
    params = (wlf_params)WLF_SLH_DSA_SET(family, 3 * h, 3);
    params.fors = (wlf_fors){(uint8_t)(h + 1), 2};
    return params;
  }
  CHECK(wlf_params_make(&params, family, WLF_FAMILY_IS_LMS(family) ? 5 : h, 1, w) == WLF_OK);
  return params;
}

void fixture_close(fixture *f) {
  free(f->memory);
  free(f->signature);
}

static bool persist(void *user, uint64_t next) {
  fixture *f = user;
  if (!f->storage_fails) f->stored = next;
  return !f->storage_fails;
}

wlf_counter fixture_counter(fixture *f, uint64_t next) {
  return (wlf_counter){next, wlf_capacity(&f->key.pub.params), persist, f};
}

wlf_status fixture_sign(fixture *f, uint64_t index) {
  if (wlf_is_stateless(&f->key.pub.params)) {
    return wlf_slh_dsa_sign(f->engine, &f->key, f->paths, NULL, WLF_DETERMINISTIC, "message", 7,
                            f->signature, f->size);
  }
  wlf_counter counter = fixture_counter(f, index);
  wlf_reservation reservation;
  CHECK(wlf_reserve(&reservation, &f->key, &counter, 1) == WLF_OK);
  return wlf_sign(f->engine, &f->key, f->paths, &reservation, "message", 7, f->signature, f->size);
}

wlf_verdict fixture_verify(const fixture *f) {
  return wlf_verify(f->engine, &f->key.pub, "message", 7, f->signature, f->size);
}

bool fixture_signature_is_zero(const fixture *f) {
  return f->signature[0] == 0 && memcmp(f->signature, f->signature + 1, f->size - 1) == 0;
}
