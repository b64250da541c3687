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

/* FIPS 180-4, section 5.1, or SHAKE's. Returns the number of blocks, which is at most three. */
static size_t pad_tail(wlf_hash_id hash, uint8_t *tail, size_t size, uint64_t length) {
  size_t block = wlf_block_bytes(hash), least = size + 1 + (wlf_is_sha2(hash) ? block / 8 : 0);
  size_t count = 1u + (least > block) + (least > 2 * block), padded = count * block;
  if (wlf_is_sha2(hash)) {
    tail[size] = 0x80;
    wlf_to_byte(tail + size + 1, length * 8, padded - size - 1);
  } else {
    pad_sponge(tail, size, padded, 0x1f);
  }
  return count;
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

void wlf_hash_end(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, uint8_t *tail,
                  size_t size, uint64_t length, uint8_t *out) {
  size_t n = wlf_set(ctx)->n;
  hash = wlf_known_hash(hash);
  if (hash == WLF_KECCAK400) {
    end_keccak400(ctx, state, tail, size, out);
    return;
  }
  wlf_absorb(ctx, hash, state, tail, pad_tail(hash, tail, size, length));
  if (hash == WLF_SHA256) {
    for (size_t i = 0; i < n / 4; i++) wlf_store_be32(out + 4 * i, state->sha256[i]);
  } else if (hash == WLF_SHA512) {
    for (size_t i = 0; i < n / 8; i++) wlf_store_be64(out + 8 * i, state->sha512[i]);
  } else {
    for (size_t i = 0; i < n / 8; i++) wlf_store_le64(out + 8 * i, state->keccak[i]);
  }
}
