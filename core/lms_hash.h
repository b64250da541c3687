/* LMS's hashes, and a leaf from the ends of its chains. */
#ifndef WLF_CORE_LMS_HASH_H
#define WLF_CORE_LMS_HASH_H

#include "core/hash_stream.h"
#include "core/lms_kernel.h"

/* Starts H(I || u32str(number) || u16str(tag) || ...). */
void wlf_lms_begin(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *identifier,
                   uint32_t number, unsigned tag);

/* A whole such hash, of `first_size` bytes and then n. `out` may overlap the inputs. */
void wlf_lms_hash(wlf_context *ctx, const uint8_t *identifier, uint32_t number, unsigned tag,
                  const uint8_t *first, size_t first_size, const uint8_t *second, uint8_t *out);

/* H(I || u32str(q) || u16str(tag) || u8str(0xff) || SEED): RFC 8554, appendix A. */
static inline void wlf_lms_derive(wlf_context *ctx, const uint8_t *identifier, uint32_t q,
                                  unsigned tag, const uint8_t *seed, uint8_t *out) {
  wlf_lms_hash(ctx, identifier, q, tag, &(const uint8_t){WLF_LMS_DERIVING_STEP}, 1, seed, out);
}

/* Starts the hash of a message that leaf q signs with the randomiser C. */
static inline void wlf_lms_message_begin(wlf_context *ctx, wlf_hash_stream *stream,
                                         const uint8_t *identifier, uint32_t q, const uint8_t *c) {
  wlf_lms_begin(ctx, stream, identifier, q, WLF_D_MESG);
  wlf_hash_update(ctx, stream, c, wlf_set(ctx)->n);
}

/* The number r of a node in the context's tree (section 5). */
static inline uint32_t wlf_lms_node_number(const wlf_context *ctx, uint32_t height,
                                           uint32_t index) {
  return (UINT32_C(1) << (wlf_shape_of(ctx).height - height)) + index;
}

/* Writes leaf q, given its one-time public key K of `size` bytes (section 5.3). */
static inline void wlf_lms_leaf(wlf_context *ctx, wlf_hash_stream *stream, uint32_t q,
                                const uint8_t *k, size_t size, uint8_t *out) {
  wlf_lms_begin(ctx, stream, wlf_lms_identifier(ctx), wlf_lms_node_number(ctx, 0, q), WLF_D_LEAF);
  wlf_hash_update(ctx, stream, k, size);
  wlf_hash_finish(ctx, stream, out);
}

#endif
