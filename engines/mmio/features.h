/* What a design has, and which of it can serve a key. `features` is the design's FEATURES register,
 * with the low byte of CORE in its upper half. */
#ifndef WLF_ENGINES_MMIO_FEATURES_H
#define WLF_ENGINES_MMIO_FEATURES_H

#include "core/xmss_kernel.h"
#include "engines/mmio/wlf_regs.h"
#include "engines/unroll.h"

#define FIELD(name, value) ((uint32_t)(value) << WLF_##name##_SHIFT)
#define GET(name, word) (((word) & WLF_##name##_MASK) >> WLF_##name##_SHIFT)
#define CORE(name, features) GET(CORE_##name, (features) >> 16)

INLINE uint32_t level_of(uint32_t features) { return GET(FEATURES_LEVEL, features); }

INLINE bool is_mote(uint32_t features) {
  return GET(FEATURES_HASH, features) == WLF_FEATURES_HASH_KECCAK400;
}

INLINE bool only_verifies(uint32_t features) {
  return level_of(features) == WLF_LEVEL_TREE && CORE(HEIGHT, features) == 0;
}

INLINE bool has_hash(uint32_t features, const wlf_params *p) {
  uint32_t hashes = GET(FEATURES_HASH, features);
  bool is_shake = p->family == WLF_SHAKE_256 || p->family == WLF_SHAKE256_256;
  if (!is_shake && p->family != WLF_SHA2_256) return false;
  return hashes == WLF_FEATURES_HASH_BOTH ||
         hashes == (is_shake ? WLF_FEATURES_HASH_SHAKE : WLF_FEATURES_HASH_SHA256);
}

/* Whether the design has commands for the set's bare compression function. */
INLINE bool compresses(uint32_t features, const wlf_params *p) {
  uint32_t level = level_of(features), hashes = GET(FEATURES_HASH, features);
  bool has_sha256 = hashes == WLF_FEATURES_HASH_SHA256 || hashes == WLF_FEATURES_HASH_BOTH;
  return p->hash == WLF_SHA256 && has_sha256 && level >= WLF_LEVEL_HASH &&
         level != WLF_LEVEL_STREAM && !only_verifies(features);
}

INLINE bool derives_secrets(uint32_t features, const wlf_context *ctx) {
  return level_of(features) >= WLF_LEVEL_KEYED && wlf_can_derive(ctx);
}

INLINE bool has_w(uint32_t features, const wlf_context *ctx) {
  return GET(FEATURES_LOG_W, features) == wlf_set(ctx)->log_w;
}

/* Whether the key's w and height suit the design's whole operations. */
INLINE bool fits_operations(uint32_t features, const wlf_context *ctx) {
  return has_w(features, ctx) && wlf_set(ctx)->tree_height <= WLF_LIMIT_HEIGHT;
}

INLINE bool signs(uint32_t features, const wlf_context *ctx) {
  return CORE(SIGN, features) && fits_operations(features, ctx) && derives_secrets(features, ctx);
}

INLINE bool verifies(uint32_t features, const wlf_context *ctx) {
  return CORE(VERIFY, features) && fits_operations(features, ctx);
}

INLINE bool builds_trees(uint32_t features, const wlf_context *ctx) {
  return CORE(KEYGEN, features) && wlf_set(ctx)->tree_height <= CORE(HEIGHT, features) &&
         fits_operations(features, ctx) && derives_secrets(features, ctx);
}

#endif
