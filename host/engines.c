/* The engines in this build, and the choice among them. */
#include "core/bytes.h"
#include "core/engine.h"
#include "winterleaf/host.h"

#ifdef WLF_X86
#include "engines/x86/x86.h"
#endif

const wlf_engine *wlf_engine_at(size_t position) {
  const wlf_engine *const engines[] = {
      wlf_engine_portable(),
#ifdef WLF_X86
      &wlf_engine_avx2,
      &wlf_engine_avx512,
      &wlf_engine_shani,
#endif
  };
  return position < WLF_COUNT(engines) ? engines[position] : NULL;
}

bool wlf_engine_available(const wlf_engine *engine) {
  wlf_public_key key = {0};
  wlf_context ctx;
  wlf_params_standard(&key.params, 0);
  return wlf_context_init(&ctx, engine, &key, NULL) == WLF_OK;
}

const wlf_engine *wlf_engine_best(const wlf_params *params) {
  const wlf_engine *best = NULL;
#ifdef WLF_X86
  best = wlf_x86_best(params);
#endif
  (void)params;
  return best ? best : wlf_engine_portable();
}
