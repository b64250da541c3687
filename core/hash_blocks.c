#include "core/hash_blocks.h"

void wlf_hash_start(wlf_hash_id hash, wlf_hash_state *state) {
  static const uint32_t sha256_iv[] = WLF_SHA256_IV;
  static const uint64_t sha512_iv[] = WLF_SHA512_IV;
  switch (wlf_known_hash(hash)) {
    case WLF_SHA256: wlf_copy(state->sha256, sha256_iv, sizeof sha256_iv); break;
    case WLF_SHA512: wlf_copy(state->sha512, sha512_iv, sizeof sha512_iv); break;
    default: wlf_zero(state, sizeof *state);
  }
}

/* FIPS 202, algorithm 9. `suffix` is the message's last bits, with the padding's first. */
static void pad_sponge(uint8_t *tail, size_t size, size_t padded, uint8_t suffix) {
  wlf_zero(tail + size, padded - size);
  tail[size] = suffix;
  tail[padded - 1] |= 0x80;
}

/* FIPS 180-4, section 5.1. If the length does not fit, the block is absorbed and used again. */
static void pad_sha2(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, uint8_t *last,
                     size_t size, uint64_t length) {
  size_t block = wlf_block_bytes(hash);
  wlf_zero(last + size, block - size);
  last[size] = 0x80;
  if (size >= block - block / 8) {
    wlf_absorb(ctx, hash, state, last, 1);
    wlf_zero(last, block);
  }
  wlf_to_byte(last + block - 8, length * 8, 8);
}

void wlf_keccak400_pad(uint8_t block[WLF_KECCAK400_RATE], size_t size) {
  pad_sponge(block, size, WLF_KECCAK400_RATE, 0x01);
}

/* The output is two blocks. Absorbing zeroes is the permutation between them. */
static void end_keccak400(wlf_context *ctx, wlf_hash_state *state, uint8_t *tail, size_t size,
                          uint8_t *out) {
  for (size_t half = 0; half < 2; half++, size = WLF_KECCAK400_RATE) {
    wlf_absorb(ctx, WLF_KECCAK400, state, tail, size / WLF_KECCAK400_RATE);
    wlf_zero(tail, WLF_KECCAK400_RATE);
    for (size_t i = 0; i < WLF_KECCAK400_RATE / 2; i++, out += 2) {
      wlf_store_le16(out, state->keccak400[i]);
    }
  }
}

void wlf_hash_last(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, uint8_t *last,
                   size_t size, uint64_t length, uint8_t *out) {
  hash = wlf_known_hash(hash);
  if (wlf_is_sha2(hash)) {
    pad_sha2(ctx, hash, state, last, size, length);
  } else {
    pad_sponge(last, size, wlf_block_bytes(hash), 0x1f);
  }
  wlf_absorb(ctx, hash, state, last, 1);
  wlf_hash_output(hash, state, out, wlf_set(ctx)->n);
}

void wlf_hash_end(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, uint8_t *tail,
                  size_t size, uint64_t length, uint8_t *out) {
  if (wlf_known_hash(hash) == WLF_KECCAK400) {
    end_keccak400(ctx, state, tail, size, out);
    return;
  }
  for (size_t block = wlf_block_bytes(hash); size >= block; tail += block, size -= block) {
    wlf_absorb(ctx, hash, state, tail, 1);
  }
  wlf_hash_last(ctx, hash, state, tail, size, length, out);
}
