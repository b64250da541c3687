#include "core/hash.h"

#include "core/bytes.h"

void wlf_hash_start(const wlf_context *ctx, wlf_hash_state *state) {
  static const uint32_t sha256_iv[] = WLF_SHA256_IV;
  static const uint64_t sha512_iv[] = WLF_SHA512_IV;
  switch (wlf_set(ctx)->hash) {
    case WLF_SHA256: wlf_copy(state->sha256, sha256_iv, sizeof sha256_iv); break;
    case WLF_SHA512: wlf_copy(state->sha512, sha512_iv, sizeof sha512_iv); break;
    default: wlf_zero(state, sizeof *state);
  }
}

WLF_OUTLINED uint8_t *wlf_keyed_start(const wlf_context *ctx, wlf_hash_state *state, uint8_t *input,
                                      wlf_function function, const uint8_t *key) {
  wlf_hash_start(ctx, state);
  if (wlf_set(ctx)->hash == WLF_KECCAK400) {
    state->keccak400[WLF_KECCAK400_FUNCTION_LANE] = (uint16_t)function;
  } else {
    input = wlf_zero(input, wlf_set(ctx)->padding);
    input[-1] = (uint8_t)function;
  }
  return wlf_copy(input, key, wlf_set(ctx)->n);
}

/* Returns the number of blocks, which is at most three. */
static size_t pad(wlf_hash_id hash, uint8_t *tail, size_t size, uint64_t length) {
  bool sha2 = hash == WLF_SHA256 || hash == WLF_SHA512;
  size_t block = wlf_block_bytes(hash), least = size + 1 + (sha2 ? block / 8 : 0);
  size_t count = 1u + (least > block) + (least > 2 * block), padded = count * block;
  if (sha2) {
    tail[size] = 0x80;
    wlf_to_byte(tail + size + 1, length * 8, padded - size - 1);
  } else {
    wlf_zero(tail + size, padded - size);
    tail[size] = hash == WLF_KECCAK400 ? 0x01 : 0x1f;
    tail[padded - 1] |= 0x80;
  }
  return count;
}

/* The output is two blocks. Absorbing zeroes is the permutation between them. */
static void end_keccak400(wlf_context *ctx, wlf_hash_state *state, uint8_t *tail, size_t size,
                          uint8_t *out) {
  for (size_t half = 0; half < 2; half++, size = WLF_KECCAK400_RATE) {
    wlf_levels_of(ctx).absorb(ctx, state, tail, size / WLF_KECCAK400_RATE);
    wlf_zero(tail, WLF_KECCAK400_RATE);
    for (size_t i = 0; i < WLF_KECCAK400_RATE / 2; i++, out += 2) {
      wlf_store_le16(out, state->keccak400[i]);
    }
  }
}

void wlf_hash_end(wlf_context *ctx, wlf_hash_state *state, uint8_t *tail, size_t size,
                  uint64_t length, uint8_t *out) {
  wlf_hash_id hash = wlf_set(ctx)->hash;
  size_t n = wlf_set(ctx)->n;
  if (hash == WLF_KECCAK400) {
    end_keccak400(ctx, state, tail, size, out);
    return;
  }
  wlf_levels_of(ctx).absorb(ctx, state, tail, pad(hash, tail, size, length));
  if (hash == WLF_SHA256) {
    for (size_t i = 0; i < n / 4; i++) wlf_store_be32(out + 4 * i, state->sha256[i]);
  } else if (hash == WLF_SHA512) {
    for (size_t i = 0; i < n / 8; i++) wlf_store_be64(out + 8 * i, state->sha512[i]);
  } else {
    for (size_t i = 0; i < n / 8; i++) wlf_store_le64(out + 8 * i, state->keccak[i]);
  }
}

WLF_OUTLINED void wlf_message_begin(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *r,
                                    uint64_t index) {
  size_t n = wlf_set(ctx)->n;
  WLF_ALIGNED uint8_t prefix[4 * WLF_VALUE_BYTES];
  stream->length = stream->buffered = 0;
  uint8_t *end = wlf_keyed_start(ctx, &stream->state, prefix, WLF_H_MSG, r);
  end = wlf_copy(end, ctx->key->root, n);
  end = wlf_to_byte(end, index, n);
  wlf_message_update(ctx, stream, prefix, (size_t)(end - prefix));
}

void wlf_message_update(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data,
                        size_t size) {
  size_t block = wlf_block_bytes(wlf_set(ctx)->hash);
  stream->length += size;
  for (size_t taken; size > 0; data += taken, size -= taken) {
    if (!WLF_FOR_SIZE && stream->buffered == 0 && size >= block) {
      taken = size - size % block;
      wlf_levels_of(ctx).absorb(ctx, &stream->state, data, size / block);
      continue;
    }
    taken = WLF_FOR_SIZE ? 1 : WLF_MIN(size, block - stream->buffered);
    __builtin_memcpy(stream->buffer + stream->buffered, data, taken);
    stream->buffered += (uint32_t)taken;
    if (stream->buffered == block) {
      wlf_levels_of(ctx).absorb(ctx, &stream->state, stream->buffer, 1);
      stream->buffered = 0;
    }
  }
}

WLF_OUTLINED void wlf_message_finish(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *digest) {
  WLF_ALIGNED uint8_t tail[WLF_PADDED_BYTES];
  size_t size = stream->buffered;
  wlf_copy(tail, stream->buffer, size);
  /* Of Keccak-f[400]'s functions only H_msg takes more than one length, so only it is padded. */
  if (wlf_set(ctx)->hash == WLF_KECCAK400) {
    size = pad(WLF_KECCAK400, tail, size, stream->length) * WLF_KECCAK400_RATE;
  }
  wlf_hash_end(ctx, &stream->state, tail, size, stream->length, digest);
}
