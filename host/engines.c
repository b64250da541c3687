/* The engines in this build, and the choice among them. */
#include <stdatomic.h>

#include "core/levels.h"
#include "engines/cpu.h"
#include "host/self_test.h"
#include "winterleaf/host.h"

const wlf_engine *wlf_engine_at(size_t position) {
  const wlf_engine *engine = wlf_engine_portable(), *const *next = wlf_cpu_engines();
  for (; engine && position > 0; position--) engine = *next++;
  return engine;
}

bool wlf_engine_available(const wlf_engine *engine) {
  wlf_public_key key = {0};
  wlf_context ctx;
  wlf_params_standard(&key.params, 0);
  return wlf_context_init(&ctx, engine, &key, NULL) == WLF_OK;
}

static const wlf_engine *fastest_that_passes(wlf_family family) {
  for (const wlf_engine *const *engine = wlf_cpu_ranking(family); *engine; engine++) {
    if (wlf_self_test(*engine, family)) return *engine;
  }
  return wlf_engine_portable();
}

/* Threads that race here each run the tests, and store the same engine. */
const wlf_engine *wlf_engine_best(const wlf_params *params) {
  static _Atomic(const wlf_engine *) chosen[WLF_FAMILIES];
  if (!chosen[params->family]) chosen[params->family] = fastest_that_passes(params->family);
  return chosen[params->family];
}
