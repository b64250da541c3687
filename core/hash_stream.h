/* The set's hash of a message of any length, in any number of parts. */
#ifndef WLF_CORE_HASH_STREAM_H
#define WLF_CORE_HASH_STREAM_H

#include "core/hash_blocks.h"

/* Empties a stream, but leaves its state for the caller to start. */
static inline void wlf_hash_open(wlf_hash_stream *stream, wlf_hash_id hash) {
  stream->length = stream->buffered = 0;
  if (WLF_HASHES > 1) stream->hash = hash;
}

static inline void wlf_hash_begin(wlf_hash_stream *stream, wlf_hash_id hash) {
  wlf_hash_open(stream, hash);
  wlf_hash_start(hash, &stream->state);
}

void wlf_hash_update(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data, size_t size);

/* Writes n bytes. */
void wlf_hash_finish(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *digest);

/* Writes `size` bytes instead: a multiple of 8, from n up to the hash's own length or to 64. */
void wlf_hash_finish_long(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *digest, size_t size);

#endif
