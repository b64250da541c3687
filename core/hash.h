/* The hash level: everything about the hashes but the rounds, which are the engine's. */
#ifndef WLF_CORE_HASH_H
#define WLF_CORE_HASH_H

#include "core/engine.h"

/* Initialisers, so that vector kernels can fold them into their first rounds. */
/* clang-format off */
#define WLF_SHA256_IV \
  {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19}
#define WLF_SHA512_IV \
  {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1, \
   0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179}
/* clang-format on */

/* Holds H's input with its padding, and so any keyed hash's, or the end of a message. */
enum { WLF_PADDED_BYTES = WLF_MAX(6 * WLF_VALUE_BYTES, WLF_BLOCK_BYTES) };

/* The mote's sponge. The first lane of its capacity starts as the function's number. */
enum { WLF_KECCAK400_RATE = 16, WLF_KECCAK400_FUNCTION_LANE = WLF_KECCAK400_RATE / 2 };

static inline size_t wlf_block_bytes(wlf_hash_id hash) { return WLF_HASH_BLOCK_BYTES(hash); }

void wlf_hash_start(const wlf_context *ctx, wlf_hash_state *state);

/* The same, and writes toByte(function) || key to `input`. Returns the end of that. */
uint8_t *wlf_keyed_start(const wlf_context *ctx, wlf_hash_state *state, uint8_t *input,
                         wlf_function function, const uint8_t *key);

/* Pads the last `size` bytes of a message of `length` bytes where they lie, absorbs them, and
 * writes n bytes. `tail` has room for the padding. Keccak-f[400] takes whole blocks as they are. */
void wlf_hash_end(wlf_context *ctx, wlf_hash_state *state, uint8_t *tail, size_t size,
                  uint64_t length, uint8_t *out);

/* H_msg, for a message of any length in any number of parts. */
void wlf_message_begin(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *r, uint64_t index);
void wlf_message_update(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data,
                        size_t size);
void wlf_message_finish(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *digest);

#endif
