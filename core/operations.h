/* The optional second part of an engine: whole operations. Any member may be NULL. */
#ifndef WLF_CORE_OPERATIONS_H
#define WLF_CORE_OPERATIONS_H

#include "core/jobs.h"

/* An engine that signs by itself. `layer` writes the one-time signature of a digest, in a
 * layer that holds its path already. The next three, if it has them, serve a key of one layer. They
 * hash the message too, and use `stream` as they like. */
typedef struct wlf_signing {
  void (*layer)(wlf_context *ctx, uint32_t leaf, const uint8_t *digest, uint8_t *layer);

  /* `index` is the next one of a reservation that ends before `end`. */
  void (*begin)(wlf_context *ctx, wlf_hash_stream *stream, uint64_t index, uint64_t end,
                uint8_t *randomiser);
  void (*update)(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data, size_t size);
  void (*finish)(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *layer);

  /* An engine without those three is told where the reservation ends, as a signature is finished.
   */
  void (*reserve)(wlf_context *ctx, uint64_t end);

  /* Writes and checks all of SLH-DSA's signature of a digest but R. */
  void (*hypertree)(wlf_context *ctx, const uint8_t *digest, uint8_t *signature);
} wlf_signing;

/* Copies the next bytes of a signature. */
typedef void wlf_taker(wlf_context *ctx, void *from, uint8_t *to, size_t size);

/* An engine that verifies by itself. `layer` replaces the digest in `node` with the root that one
 * layer of a signature leads to. `finish` writes that root too, and returns its own verdict. */
typedef struct wlf_verifying {
  void (*layer)(wlf_context *ctx, uint32_t leaf, const uint8_t *layer, uint8_t *node);

  void (*begin)(wlf_context *ctx, wlf_hash_stream *stream, uint64_t index,
                const uint8_t *randomiser);
  void (*update)(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data, size_t size);
  uint32_t (*finish)(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *layer,
                     uint8_t *node);

  /* SLH-DSA's `finish`, which takes all of the signature after R. */
  uint32_t (*hypertree)(wlf_context *ctx, wlf_hash_stream *stream, wlf_taker *take, void *from,
                        uint8_t *node);
} wlf_verifying;

/* Is told of the leaves built since its last call, and returns false to cancel. */
typedef struct wlf_reporter {
  bool (*report)(void *user, uint64_t leaves);
  void *user;
} wlf_reporter;

/* One layer of a signature, and the digest that it signs. */
typedef struct wlf_signed_digest {
  const uint8_t *layer;
  uint8_t *node;
  uint32_t leaf;
} wlf_signed_digest;

typedef void wlf_pair_absorber(wlf_hash_id hash, wlf_hash_state *const states[2],
                               const uint8_t *const blocks[2], size_t count);

/* One part of a job. It gets a context of the job's key, and may move that to any tree. */
typedef void wlf_part(wlf_context *ctx, void *job, size_t number);

typedef struct wlf_operations {
  /* Builds the context's tree, and writes its root and `depth` levels below it, from the top and
   * from the left. The reporter may be NULL. */
  void (*tree)(wlf_context *ctx, uint32_t depth, uint8_t *nodes, const wlf_reporter *reporter);

  const wlf_signing *signing;
  const wlf_verifying *verifying;

#ifndef WLF_FIXED_FAMILY /* only a host uses these */
  /* Replaces each digest with the root that its layer leads to. All are in the context's tree.
   * There are at most WLF_ROW, and `scratch` holds as many one-time signatures. An engine with an
   * `owner` gets up to WLF_DEVICE_ROW, and has no use for `scratch`. */
  void (*roots)(wlf_context *ctx, const wlf_signed_digest *row, size_t count, uint8_t *scratch);

  /* `absorb` on two states, where that takes less time than one after the other. */
  wlf_pair_absorber *absorb_pair;

  /* Does the parts of a job, which do not depend on each other, several at a time. */
  void (*share)(wlf_context *ctx, wlf_part *part, void *job, size_t count);
#endif
} wlf_operations;

#endif
