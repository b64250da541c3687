/* The Arm engines, for tests/engines/test_arm.py. It brings what it needs of a C library, since
 * building a whole one would take several times as long as the test. */
#include <sys/auxv.h>

#include "core/set.h"
#include "core/slh_dsa_set.h"
#include "host/self_test.h"
#include "winterleaf/winterleaf.h"

static unsigned long hardware = HWCAP_SHA2 | HWCAP_SHA3;

unsigned long getauxval(unsigned long type) { return type == AT_HWCAP ? hardware : 0; }

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
  while (size-- > 0) ((uint8_t *)to)[size] = ((const uint8_t *)from)[size];
  return to;
}

void *memset(void *to, int byte, size_t size) {
  while (size-- > 0) ((uint8_t *)to)[size] = (uint8_t)byte;
  return to;
}

static void leave(int status) {
  __asm__ volatile("mov w0, %w0; mov x8, 93; svc 0" : : "r"(status) : "x0", "x8");
}

/* The exit status is the line that failed. */
#define CHECK(condition) ((condition) ? (void)0 : leave(__LINE__))

static bool persist(void *user, uint64_t next) {
  (void)user, (void)next;
  return true;
}

typedef struct result {
  wlf_private_key key;
  uint8_t signature[10000];
} result;

static void generate_and_sign(const wlf_engine *engine, const wlf_params *params, result *r) {
  static _Alignas(16) uint8_t cache[1 << 16];
  static const uint8_t text[300] = "serves as the seeds, and as a message of several blocks";
  wlf_paths *paths;
  wlf_reservation reservation;
  size_t size = wlf_signature_bytes(params);
  CHECK(size <= sizeof r->signature && wlf_self_test(engine, params->family));
  CHECK(wlf_private_key_init(&r->key, params, WLF_SP800_208, text, wlf_seed_bytes(params)) ==
        WLF_OK);
  CHECK(wlf_cache_init(&paths, cache, sizeof cache, &r->key, NULL) == WLF_OK);
  CHECK(wlf_keygen(engine, &r->key, paths) == WLF_OK);
  if (wlf_is_stateless(params)) {
    CHECK(wlf_slh_dsa_sign(engine, &r->key, NULL, NULL, text, text, 300, r->signature, size) ==
          WLF_OK);
  } else {
    CHECK(wlf_reserve(&reservation, &r->key, &(wlf_counter){2, 4, persist, NULL}, 1) == WLF_OK);
    CHECK(wlf_sign(engine, &r->key, paths, &reservation, text, 300, r->signature, size) == WLF_OK);
  }
  CHECK(wlf_verify(engine, &r->key.pub, text, 300, r->signature, size) == WLF_VALID);
}

void _start(void) {
  const wlf_engine *neon = wlf_engine_at(1), *armsha = wlf_engine_at(2);
  CHECK(neon && armsha && !wlf_engine_at(3));
  for (wlf_family family = WLF_SHA2_256; family < WLF_FAMILIES; family++) {
    static result expected, found;
    wlf_params params;
    if (WLF_FAMILY_IS_SLH_DSA(family)) { /* a toy, since the emulator is slow */
      params = (wlf_params)WLF_SLH_DSA_SET(family, 4, 2), params.fors = (wlf_fors){3, 2};
    } else {
      CHECK(wlf_params_make(&params, family, WLF_FAMILY_IS_LMS(family) ? 5 : 2, 1, 16) == WLF_OK);
    }
    generate_and_sign(wlf_engine_portable(), &params, &expected);
    bool has_extension = family != WLF_SHA2_512 && family != WLF_KECCAK400_256;
    for (size_t i = 1; i <= (has_extension ? 2 : 1); i++) {
      generate_and_sign(wlf_engine_at(i), &params, &found);
      CHECK(wlf_equal(found.key.pub.root, expected.key.pub.root, params.n));
      CHECK(wlf_equal(found.signature, expected.signature, wlf_signature_bytes(&params)));
    }
    /* The choice is made once for a family, so each stands for another CPU. */
    unsigned long lacking = family == WLF_SHA2_192    ? HWCAP_SHA2
                            : family == WLF_SHAKE_512 ? HWCAP_SHA3
                                                      : 0;
    hardware &= ~lacking;
    CHECK(wlf_engine_available(armsha) == (lacking != HWCAP_SHA2));
    CHECK(wlf_engine_best(&params) == (has_extension && !lacking ? armsha : neon));
    hardware |= lacking;
  }
  leave(0);
}
