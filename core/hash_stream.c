#include "core/hash_stream.h"

void wlf_hash_update(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data, size_t size) {
  wlf_hash_id hash = wlf_known_hash(stream->hash);
  size_t block = wlf_block_bytes(hash);
  if (wlf_is_sha2(hash)) stream->length += size; /* no other padding holds the length */
  for (size_t taken; size > 0; data += taken, size -= taken) {
    if (!WLF_FOR_SIZE && stream->buffered == 0 && size >= block) {
      taken = size - size % block;
      wlf_absorb(ctx, hash, &stream->state, data, size / block);
      continue;
    }
    taken = WLF_FOR_SIZE ? 1 : WLF_MIN(size, block - stream->buffered);
    __builtin_memcpy(stream->buffer + stream->buffered, data, taken);
    stream->buffered += (unsigned)taken;
    if (stream->buffered == block) {
      wlf_absorb(ctx, hash, &stream->state, stream->buffer, 1);
      stream->buffered = 0;
    }
  }
}

WLF_OUTLINED void wlf_hash_finish(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *digest) {
  wlf_hash_id hash = wlf_known_hash(stream->hash);
  /* Keccak-f[400] pads only here, since all its other inputs have fixed lengths. */
  if (hash == WLF_KECCAK400) {
    wlf_keccak400_pad(stream->buffer, stream->buffered);
    wlf_hash_end(ctx, hash, &stream->state, stream->buffer, WLF_KECCAK400_RATE, 0, digest);
    return;
  }
  wlf_hash_last(ctx, hash, &stream->state, stream->buffer, stream->buffered, stream->length,
                digest);
}

void wlf_hash_finish_long(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *digest, size_t size) {
  wlf_hash_finish(ctx, stream, digest);
  wlf_hash_output(wlf_known_hash(stream->hash), &stream->state, digest, size);
}
