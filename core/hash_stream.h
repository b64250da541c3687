/* The set's hash of a message of any length, in any number of parts. */
#ifndef WLF_CORE_HASH_STREAM_H
#define WLF_CORE_HASH_STREAM_H

#include "core/hash_blocks.h"

/* Empties a stream, but leaves its state for the caller to start. */
static inline void wlf_hash_open(wlf_hash_stream *stream, wlf_hash_id hash) {
  stream->length = stream->buffered = 0;
#ifdef WLF_FIXED_FAMILY
  (void)hash;
#else
  stream->hash = hash;
#endif
}

static inline void wlf_hash_begin(const wlf_context *ctx, wlf_hash_stream *stream) {
  wlf_hash_open(stream, wlf_set(ctx)->hash);
  wlf_hash_start(wlf_set(ctx)->hash, &stream->state);
}

void wlf_hash_update(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data, size_t size);

/* Writes n bytes. */
void wlf_hash_finish(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *digest);

#endif
