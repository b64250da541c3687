/* The engines that a check runs on, and the smallest keys that reach all of their code. */
#ifndef WLF_TESTS_SECRETS_ENGINES_H
#define WLF_TESTS_SECRETS_ENGINES_H

#include "core/levels.h"
#include "engines/portable/portable.h"
#include "tests/support/fixture.h"

static inline const wlf_engine *next_engine(size_t *position) {
#if WLF_BATCH == 1 /* the core alone, as a device builds it */
  return (*position)++ == 0 ? wlf_engine_portable() : NULL;
#else
  const wlf_engine *engine;
  while ((engine = wlf_engine_at((*position)++)) && !wlf_engine_available(engine)) continue;
  return engine;
#endif
}

/* Whether an earlier engine runs the very same code for this family. */
static inline bool is_repeated(const wlf_engine *engine, wlf_family family) {
  wlf_private_key key = {.derivation = WLF_SP800_208};
  wlf_context ours, theirs;
  const wlf_engine *other;
  key.pub.params = smallest_set(family, 1, 4);
  CHECK(wlf_context_init(&ours, engine, &key.pub, &key) == WLF_OK);
  for (size_t position = 0; (other = next_engine(&position)) != engine;) {
    CHECK(wlf_context_init(&theirs, other, &key.pub, &key) == WLF_OK);
    if (ours.levels.absorb == theirs.levels.absorb && ours.levels.chains == theirs.levels.chains)
      return true;
  }
  return false;
}

/* An engine that builds whole leaves gets enough of them to fill 16 lanes. */
static inline wlf_params filling_set(const wlf_engine *engine, wlf_family family) {
  wlf_private_key key = {.derivation = WLF_SP800_208};
  wlf_context ctx;
  key.pub.params = smallest_set(family, 1, 4);
  CHECK(wlf_context_init(&ctx, engine, &key.pub, &key) == WLF_OK);
  return smallest_set(family, ctx.levels.leaves ? 4 : 1, 4);
}

#endif
