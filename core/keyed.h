/* Addresses, and the keys and masks that they give. */
#ifndef WLF_CORE_KEYED_H
#define WLF_CORE_KEYED_H

#include "core/engine.h"

/* Writes an address whose keyAndMask word is 0. `major` and `minor` are the chain and its step, or
 * the height and index of a node. */
void wlf_adrs(const wlf_context *ctx, wlf_site site, uint32_t major, uint32_t minor,
              uint8_t adrs[WLF_ADRS_BYTES]);

/* The level `masked`. */
void wlf_masked_hash(wlf_context *ctx, wlf_function function, uint8_t adrs[WLF_ADRS_BYTES],
                     uint8_t *values, uint8_t *out);

/* The state after toByte(3) || PUB_SEED, for the sets in which that is whole blocks. */
const wlf_hash_state *wlf_prf_state(wlf_context *ctx);

#endif
