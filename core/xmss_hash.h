/* XMSS's hashes: addresses, the keyed functions, and the tweakable hash that is made of them. */
#ifndef WLF_CORE_XMSS_HASH_H
#define WLF_CORE_XMSS_HASH_H

#include "core/hash_stream.h"
#include "core/xmss_kernel.h"

/* One of the engine's single hashes, or NULL. */
#define WLF_XMSS_KERNEL(ctx, name) \
  (wlf_levels_of(ctx).kernel ? ((const wlf_xmss_kernel *)wlf_levels_of(ctx).kernel)->name : NULL)

/* Writes an address whose keyAndMask word is 0. `major` and `minor` are the chain and its step, or
 * the height and index of a node. */
void wlf_xmss_adrs(const wlf_context *ctx, wlf_tree_id tree, uint32_t major, uint32_t minor,
                   uint8_t adrs[WLF_ADRS_BYTES]);

/* Starts a hash, and writes toByte(function) || key to `input`. Returns the end of that. */
uint8_t *wlf_xmss_prefix(const wlf_context *ctx, wlf_hash_state *state, uint8_t *input,
                         wlf_function function, const uint8_t *key);

/* The state after toByte(3) || PUB_SEED, for the sets in which that is whole blocks. */
const wlf_hash_state *wlf_xmss_prf_midstate(wlf_context *ctx);

/* F, H or a PRF: out = HASH(toByte(function) || key || data). `out` may overlap the inputs. */
void wlf_xmss_keyed(wlf_context *ctx, wlf_function function, const uint8_t *key,
                    const uint8_t *data, size_t size, uint8_t *out);

/* F of one value or H of two, with the key and masks of `adrs`: one step of RFC 8391's algorithm 2,
 * or its algorithm 7, RAND_HASH. The values lie end to end, and are aligned. It may change them,
 * and the address's keyAndMask. */
void wlf_xmss_thash(wlf_context *ctx, wlf_function function, uint8_t adrs[WLF_ADRS_BYTES],
                    uint8_t *values, uint8_t *out);

/* Starts H_msg, whose key is r || root || toByte(index, n). */
void wlf_xmss_message_begin(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *r,
                            uint64_t index);

#endif
