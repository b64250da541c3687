/* A key with its cache and storage, and a check that stops the test. */
#ifndef WLF_TESTS_FIXTURE_H
#define WLF_TESTS_FIXTURE_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "winterleaf/winterleaf.h"

#define CHECK(condition)                                                            \
  do {                                                                              \
    if (!(condition)) {                                                             \
      fprintf(stderr, "%s:%d: %s: %s\n", __FILE__, __LINE__, __func__, #condition); \
      exit(1);                                                                      \
    }                                                                               \
  } while (0)

typedef struct fixture {
  const wlf_engine *engine;
  wlf_private_key key;
  wlf_paths *paths;
  void *memory;
  uint8_t *signature; /* exactly `size` bytes, so that the sanitiser sees any overrun */
  size_t size;
  uint64_t stored; /* the index that storage holds */
  bool storage_fails;
} fixture;

/* The seeds are the bytes 0, 1, 2 and so on. */
void fixture_open(fixture *f, const char *name, const wlf_engine *engine, wlf_derivation derivation,
                  const wlf_store *store);
void fixture_open_set(fixture *f, wlf_params params, const wlf_engine *engine,
                      wlf_derivation derivation, const wlf_store *store);
void fixture_close(fixture *f);

/* One tree of height h, or of the least that the family has. SLH-DSA gets a toy of three such
 * layers, and two FORS trees that are one higher. */
wlf_params smallest_set(wlf_family family, unsigned h, unsigned w);

wlf_counter fixture_counter(fixture *f, uint64_t next);

/* Sign and verify the text "message". SLH-DSA ignores the index. */
wlf_status fixture_sign(fixture *f, uint64_t index);
wlf_verdict fixture_verify(const fixture *f);
bool fixture_signature_is_zero(const fixture *f);

#endif
