#include "core/hash.h"

#include "core/bytes.h"

void wlf_hash_start(const wlf_context *ctx, wlf_hash_state *state) {
  static const uint32_t sha256_iv[] = WLF_SHA256_IV;
  static const uint64_t sha512_iv[] = WLF_SHA512_IV;
  switch (ctx->params->hash) {
    case WLF_SHA256: wlf_copy(state->sha256, sha256_iv, sizeof sha256_iv); break;
    case WLF_SHA512: wlf_copy(state->sha512, sha512_iv, sizeof sha512_iv); break;
    default: wlf_zero(state->keccak, sizeof state->keccak);
  }
}

/* Returns the number of blocks. */
static size_t pad(wlf_hash_id hash, uint8_t *tail, size_t size, uint64_t length) {
  bool sha2 = hash == WLF_SHA256 || hash == WLF_SHA512;
  size_t block = wlf_block_bytes(hash), least = size + 1 + (sha2 ? block / 8 : 0);
  size_t count = 0, padded = 0;
  for (; padded < least; padded += block) count++;
  wlf_zero(tail + size, padded - size);
  if (sha2) {
    tail[size] = 0x80;
    wlf_store_be64(tail + padded - 8, length * 8);
  } else {
    tail[size] = 0x1f;
    tail[padded - 1] |= 0x80;
  }
  return count;
}

void wlf_hash_end(wlf_context *ctx, wlf_hash_state *state, uint8_t *tail, size_t size,
                  uint64_t length, uint8_t *out) {
  wlf_hash_id hash = ctx->params->hash;
  size_t n = ctx->params->n;
  ctx->levels.absorb(ctx, state, tail, pad(hash, tail, size, length));
  if (hash == WLF_SHA256) {
    for (size_t i = 0; i < n / 4; i++) wlf_store_be32(out + 4 * i, state->sha256[i]);
  } else if (hash == WLF_SHA512) {
    for (size_t i = 0; i < n / 8; i++) wlf_store_be64(out + 8 * i, state->sha512[i]);
  } else {
    for (size_t i = 0; i < n / 8; i++) wlf_store_le64(out + 8 * i, state->keccak[i]);
  }
}

void wlf_message_begin(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *r,
                       uint64_t index) {
  size_t n = ctx->params->n;
  uint8_t prefix[4 * WLF_MAX_N];
  uint8_t *end = wlf_to_byte(prefix, WLF_H_MSG, ctx->params->padding);
  end = wlf_copy(end, r, n);
  end = wlf_copy(end, ctx->key->root, n);
  end = wlf_to_byte(end, index, n);
  wlf_hash_start(ctx, &stream->state);
  stream->length = stream->buffered = 0;
  wlf_message_update(ctx, stream, prefix, (size_t)(end - prefix));
}

void wlf_message_update(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data,
                        size_t size) {
  size_t block = wlf_block_bytes(ctx->params->hash);
  stream->length += size;
  for (size_t taken; size > 0; data += taken, size -= taken) {
    if (stream->buffered == 0 && size >= block) {
      taken = size - size % block;
      ctx->levels.absorb(ctx, &stream->state, data, size / block);
      continue;
    }
    taken = WLF_MIN(size, block - stream->buffered);
    wlf_copy(stream->buffer + stream->buffered, data, taken);
    stream->buffered += (uint32_t)taken;
    if (stream->buffered == block) {
      ctx->levels.absorb(ctx, &stream->state, stream->buffer, 1);
      stream->buffered = 0;
    }
  }
}

void wlf_message_finish(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *digest) {
  uint8_t tail[WLF_PADDED_BYTES];
  wlf_copy(tail, stream->buffer, stream->buffered);
  wlf_hash_end(ctx, &stream->state, tail, stream->buffered, stream->length, digest);
}
