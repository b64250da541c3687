#include "engines/portable/portable.h"

#ifndef WLF_FIXED_ENGINE

wlf_status wlf_portable_bind(wlf_context *ctx, const wlf_engine *engine) {
  (void)engine;
  ctx->levels = wlf_portable_levels(ctx);
  return WLF_OK;
}

const wlf_engine *wlf_engine_portable(void) {
  static const wlf_engine portable = {"portable", wlf_portable_bind};
  return &portable;
}

#endif
