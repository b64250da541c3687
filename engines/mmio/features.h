/* What a design has, and which of it can serve a key. `features` is the design's FEATURES register,
 * then the low byte of CORE, and then SCHEMES XOR 1, which is 0 for XMSS alone. */
#ifndef WLF_ENGINES_MMIO_FEATURES_H
#define WLF_ENGINES_MMIO_FEATURES_H

#include "core/scheme.h"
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

INLINE uint32_t schemes_of(uint32_t features) { return features >> 24 ^ WLF_SCHEMES_XMSS_MASK; }

INLINE bool is_multi(uint32_t features) { return schemes_of(features) > WLF_SCHEMES_XMSS_MASK; }

/* Such a design signs only what it can check, and so needs the path and the root beforehand. */
INLINE bool checks(uint32_t features) { return is_multi(features) && CORE(SIGN, features); }

INLINE uint32_t kind_of(const wlf_params *p) {
  return p->scheme == WLF_HSS        ? WLF_SCHEME_KIND_LMS
         : wlf_is_slh_dsa(p->scheme) ? WLF_SCHEME_KIND_SLH_DSA
                                     : WLF_SCHEME_KIND_XMSS;
}

/* Whether the set is one of those that only a design with LMS or SLH-DSA has. */
INLINE bool is_laid_out(const wlf_params *p) {
  return kind_of(p) != WLF_SCHEME_KIND_XMSS || p->n < 32;
}

/* Whether the design has the set's tweakable hash. */
INLINE bool has_hash(uint32_t features, const wlf_params *p) {
  uint32_t hashes = GET(FEATURES_HASH, features);
  bool is_shake = p->hash == WLF_SHAKE128 || p->hash == WLF_SHAKE256;
  if (!(schemes_of(features) >> kind_of(p) & 1) || p->n > 32) return false;
  if (p->hash == WLF_KECCAK400 || (is_laid_out(p) && !is_multi(features))) return false;
  return hashes == WLF_FEATURES_HASH_BOTH ||
         hashes == (is_shake ? WLF_FEATURES_HASH_SHAKE : WLF_FEATURES_HASH_SHA256);
}

/* Whether the design has commands for the set's bare compression function. */
INLINE bool compresses(uint32_t features, const wlf_params *p) {
  uint32_t level = level_of(features), hashes = GET(FEATURES_HASH, features);
  bool has_sha256 = hashes == WLF_FEATURES_HASH_SHA256 || hashes == WLF_FEATURES_HASH_BOTH;
  bool takes_sha256 = p->hash == WLF_SHA256 || (p->hash == WLF_SHA512 && has_hash(features, p));
  return takes_sha256 && has_sha256 && level >= WLF_LEVEL_HASH && level != WLF_LEVEL_STREAM &&
         !only_verifies(features);
}

INLINE bool derives_secrets(uint32_t features, const wlf_context *ctx) {
  return level_of(features) >= WLF_LEVEL_KEYED && wlf_can_derive(ctx);
}

INLINE bool has_w(uint32_t features, const wlf_context *ctx) {
  if (wlf_set(ctx)->scheme == WLF_HSS) return level_of(features) >= WLF_LEVEL_LEAF;
  return GET(FEATURES_LOG_W, features) == wlf_set(ctx)->log_w;
}

/* Whether the key's w and height suit the design's whole operations. */
INLINE bool fits_operations(uint32_t features, const wlf_context *ctx) {
  const wlf_params *p = wlf_set(ctx);
  return has_w(features, ctx) && (p->scheme == WLF_HSS || p->tree_height <= WLF_LIMIT_HEIGHT);
}

INLINE bool signs(uint32_t features, const wlf_context *ctx) {
  return CORE(SIGN, features) && fits_operations(features, ctx) && derives_secrets(features, ctx);
}

INLINE bool verifies(uint32_t features, const wlf_context *ctx) {
  return CORE(VERIFY, features) && fits_operations(features, ctx);
}

/* The layers of HSS may differ. This has the greatest height and len of any. */
INLINE wlf_shape largest_shape(const wlf_context *ctx) {
  const wlf_params *p = wlf_set(ctx);
  wlf_shape largest = {.height = p->tree_height, .len = p->len};
  for (uint32_t i = 0; p->scheme == WLF_HSS && i < p->d; i++) {
    const wlf_shape s = wlf_shape_at(p, i);
    if (s.height > largest.height) largest.height = s.height;
    if (s.len > largest.len) largest.len = s.len;
  }
  return largest;
}

INLINE bool builds_trees(uint32_t features, const wlf_context *ctx) {
  return CORE(KEYGEN, features) && largest_shape(ctx).height <= CORE(HEIGHT, features) &&
         fits_operations(features, ctx) && derives_secrets(features, ctx);
}

#endif
