#include "engines/mmio/feed.h"

#include "core/merkle_tree.h"
#include "core/ots_chains.h"
#include "engines/mmio/load.h"

static void begin(wlf_context *ctx, uint32_t leaf, uint32_t variant) {
  wlf_mmio_load_address(ctx, leaf);
  wlf_mmio_start(ctx, WLF_OP_LEAF | FIELD(COMMAND_VARIANT, variant));
}

/* A command that is left waiting would keep the design busy for ever. */
static void end(wlf_context *ctx, uint8_t *result) {
  wlf_mmio_finish(ctx, result);
  if (ctx->status != WLF_OK) wlf_mmio_stop(device_of(ctx));
}

/* RFC 8391, algorithm 5. The digits run ahead of the chains that come back. */
static void sign_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *digest, uint8_t *wots) {
  const wlf_mmio *device = device_of(ctx);
  uint32_t len = wlf_set(ctx)->len, given = 0, taken = 0, checksum = 0;
  begin(ctx, leaf, WLF_LEAF_SIGN);
  while (ctx->status == WLF_OK && (given < len || taken < len - 1)) {
    uint32_t turn =
        wlf_mmio_await_turn(ctx, WLF_STATUS_WANTS_DIGIT_MASK | WLF_STATUS_HAS_CHAIN_MASK);
    if (turn & WLF_STATUS_WANTS_DIGIT_MASK && given < len) {
      put(device, WLF_REG_DIGIT, wlf_next_digit(ctx, digest, given++, &checksum));
    } else if (turn & WLF_STATUS_HAS_CHAIN_MASK && taken < len - 1) {
      wlf_mmio_read_result(device, wots + taken++ * N);
      put(device, WLF_REG_TAKEN, 0);
    } else {
      wlf_fail(ctx, WLF_ERR_DEVICE);
    }
  }
  end(ctx, wots + taken * N);
}

void wlf_mmio_feed(wlf_context *ctx, const wlf_signed_digest *layer, uint32_t count) {
  const wlf_mmio *device = device_of(ctx);
  uint32_t checksum = 0, leaf = FIELD(DIGIT_LEAF, layer->leaf);
  for (uint32_t i = 0; i < count && wlf_mmio_await_turn(ctx, WLF_STATUS_WANTS_DIGIT_MASK); i++) {
    uint32_t digit = i < wlf_set(ctx)->len ? wlf_next_digit(ctx, layer->node, i, &checksum) : 0;
    wlf_mmio_put_value(device, WLF_REG_RIGHT, layer->layer + i * N);
    put(device, WLF_REG_DIGIT, leaf | digit);
  }
}

/* RFC 8391, algorithm 13. The leaf is in LEAF. */
static void verify_layer(wlf_context *ctx, uint32_t leaf, const uint8_t *layer, uint8_t *node) {
  begin(ctx, leaf, WLF_LEAF_VERIFY);
  wlf_mmio_feed(ctx, &(wlf_signed_digest){layer, node, 0}, wlf_set(ctx)->len);
  end(ctx, node);
  wlf_merkle_climb(ctx, leaf, layer + wlf_shape_of(ctx).path_at, node);
}

const wlf_signing wlf_mmio_fed_signing = {.layer = sign_layer};
const wlf_verifying wlf_mmio_fed_verifying = {.layer = verify_layer};
