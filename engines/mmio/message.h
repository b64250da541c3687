/* What all whole operations share: their start, their message, and their verdict. */
#ifndef WLF_ENGINES_MMIO_MESSAGE_H
#define WLF_ENGINES_MMIO_MESSAGE_H

#include "engines/mmio/bus.h"

static inline void wlf_mmio_run(wlf_context *ctx, uint32_t op, uint32_t variant) {
  wlf_mmio_start(ctx, op | FIELD(COMMAND_VARIANT, variant));
  device_of(ctx)->has_address = false; /* the command clears it */
}

/* The design is busy until the message has ended, so whatever else needs it ends the message. The
 * stream is given a serial number, by which it notices. */
void wlf_mmio_listen(wlf_context *ctx, wlf_hash_stream *stream);
bool wlf_mmio_is_listening(wlf_context *ctx, const wlf_hash_stream *stream);
void wlf_mmio_send(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data, size_t size);
void wlf_mmio_end_message(wlf_context *ctx, wlf_hash_stream *stream);

/* Waits for VERIFY, and writes the root that it computed. */
uint32_t wlf_mmio_verdict(wlf_context *ctx, uint8_t *root);

/* After a reset every number is wrong, and then the reset is the cause to name. */
static inline void wlf_mmio_expect(wlf_context *ctx, bool holds, wlf_status otherwise) {
  if (!holds) wlf_fail(ctx, wlf_mmio_was_reset(device_of(ctx)) ? WLF_ERR_DEVICE : otherwise);
}

#endif
