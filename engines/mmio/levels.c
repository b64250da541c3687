#include "engines/mmio/levels.h"

#include "engines/mmio/load.h"

static bool serves(const wlf_mmio *device, const wlf_context *ctx) {
  uint32_t features = device->features, level = level_of(features);
  const wlf_params *p = wlf_set(ctx);
  if (p->scheme > WLF_XMSSMT && ctx->secret && device->sideload) return false;
  if (p->scheme > WLF_XMSSMT && !has_hash(features, p)) return compresses(features, p);
  if (p->n < N && ctx->secret && device->sideload && !signs(features, ctx)) return false;
  if (ctx->secret && device->isochronous && checks(features)) return false;
  if (is_mote(features)) return wlf_mote_serves(ctx, device);
  if (level < WLF_LEVEL_HASH || !has_hash(features, p)) return false;
  if (level == WLF_LEVEL_STREAM) {
    return device->receive && (!ctx->secret || wlf_can_derive(ctx)) &&
           fits_operations(features, ctx);
  }
  if (only_verifies(features)) return !ctx->secret && verifies(features, ctx);
  return !ctx->secret || !device->sideload || derives_secrets(features, ctx);
}

wlf_status wlf_mmio_claim(wlf_context *ctx, const wlf_engine *engine) {
  wlf_mmio *device = (wlf_mmio *)engine;
  if (!serves(device, ctx)) return WLF_ERR_UNSUPPORTED;
  if (has_operations(device) && wlf_mmio_locks_out(device, ctx->key)) return WLF_ERR_UNSUPPORTED;
  wlf_mmio_forget(device); /* another key may have been here, unless its reservation still is */
  device->has_seeds = has_operations(device) && device->reserved_end != 0 &&
                      wlf_equal(device->reserved_root, ctx->key->root, wlf_set(ctx)->n) &&
                      ctx->secret;
  ctx->levels.owner = device;
  return WLF_OK;
}
