/* The hash functions around their rounds, which are the engine's: starting, padding and output. */
#ifndef WLF_CORE_HASH_BLOCKS_H
#define WLF_CORE_HASH_BLOCKS_H

#include "core/levels.h"

/* Initialisers, so that vector kernels can fold them into their first rounds. */
/* clang-format off */
#define WLF_SHA256_IV \
  {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19}
#define WLF_SHA512_IV \
  {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1, \
   0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179}
/* clang-format on */

/* Holds four values with their padding, and so any tweakable hash's input. */
enum { WLF_PADDED_BYTES = WLF_MAX(6 * WLF_VALUE_BYTES, WLF_BLOCK_BYTES) };

/* The mote's sponge. The first lane of its capacity tells its functions apart. */
enum { WLF_KECCAK400_RATE = 16, WLF_KECCAK400_FUNCTION_LANE = WLF_KECCAK400_RATE / 2 };

static inline size_t wlf_block_bytes(wlf_hash_id hash) {
  hash = wlf_known_hash(hash);
  return WLF_HASH_BLOCK_BYTES(hash);
}

static inline bool wlf_is_sha2(wlf_hash_id hash) {
  return hash == WLF_SHA256 || hash == WLF_SHA512;
}

static inline void wlf_absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state,
                              const uint8_t *blocks, size_t count) {
  wlf_levels_of(ctx).absorb(ctx, wlf_known_hash(hash), state, blocks, count);
}

void wlf_hash_start(wlf_hash_id hash, wlf_hash_state *state);

/* The first bytes of a hash that has absorbed its padding. */
WLF_FOLDED void wlf_hash_output(wlf_hash_id hash, const wlf_hash_state *state, uint8_t *out,
                                size_t size) {
  if (hash == WLF_SHA256) {
    for (size_t i = 0; i < size / 4; i++) wlf_store_be32(out + 4 * i, state->sha256[i]);
  } else if (hash == WLF_SHA512) {
    for (size_t i = 0; i < size / 8; i++) wlf_store_be64(out + 8 * i, state->sha512[i]);
  } else {
    for (size_t i = 0; i < size / 8; i++) wlf_store_le64(out + 8 * i, state->keccak[i]);
  }
}

/* Pads a message's last block, which has `size` bytes and is not full. */
void wlf_keccak400_pad(uint8_t block[WLF_KECCAK400_RATE], size_t size);

/* Pads the last block of a message of `length` bytes where it lies, absorbs it, and writes n bytes.
 * The block has `size` bytes, and is not full. */
void wlf_hash_last(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, uint8_t *last,
                   size_t size, uint64_t length, uint8_t *out);

/* The same for a tail that may be longer than a block. Keccak-f[400] takes whole blocks as they
 * are. */
void wlf_hash_end(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, uint8_t *tail,
                  size_t size, uint64_t length, uint8_t *out);

#endif
