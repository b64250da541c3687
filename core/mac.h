/* The MAC on what a device stores. The last n of `size` bytes are the message hash of the others,
 * with a secret for its randomiser: that of the index 2^64 - 1, which no signature has. */
#ifndef WLF_CORE_MAC_H
#define WLF_CORE_MAC_H

#include "core/levels.h"

void wlf_mac_append(wlf_context *ctx, uint8_t *bytes, size_t size);
bool wlf_mac_matches(wlf_context *ctx, const uint8_t *bytes, size_t size);

/* For bytes that come in parts, which wlf_hash_update takes in between. */
void wlf_mac_begin(wlf_context *ctx, wlf_hash_stream *stream);
void wlf_mac_finish(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *mac);

#endif
