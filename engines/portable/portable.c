#include "engines/portable/portable.h"

wlf_status wlf_portable_bind(wlf_context *ctx, const wlf_engine *engine) {
  (void)engine;
  switch (ctx->params->hash) {
    case WLF_SHA256: ctx->levels.absorb = wlf_sha256_absorb; break;
    case WLF_SHA512: ctx->levels.absorb = wlf_sha512_absorb; break;
    default: ctx->levels.absorb = wlf_keccak_absorb;
  }
  return WLF_OK;
}

const wlf_engine *wlf_engine_portable(void) {
  static const wlf_engine portable = {"portable", wlf_portable_bind};
  return &portable;
}
