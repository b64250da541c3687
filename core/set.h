/* A parameter set's numbers, and the buffers that they call for. */
#ifndef WLF_CORE_SET_H
#define WLF_CORE_SET_H

#include "core/shape.h"
#include "winterleaf/fixed.h"

#ifdef WLF_FIXED_FAMILY
#define wlf_known_hash(hash)                                         \
  (wlf_hash_id)(WLF_HASHES == 2 && (hash) == WLF_SHA256 ? WLF_SHA256 \
                                                        : WLF_FAMILY_HASH(WLF_FIXED_FAMILY))
#else
#define wlf_known_hash(hash) (hash)
#endif

/* Where all the numbers are constants, WLF_FIXED_SET is the set, and WLF_FIXED_SHAPE gives its
 * layers' shapes. */
#ifndef WLF_FIXED_FAMILY
#elif WLF_FIXED_SCHEME == WLF_OF_XMSS
#include "core/xmss_set.h"
#define WLF_FIXED_SET WLF_XMSS_SET(WLF_FIXED_FAMILY, WLF_FIXED_H, WLF_FIXED_D, WLF_FIXED_LOG_W)
#define WLF_FIXED_SHAPE wlf_xmss_shape
#elif WLF_FIXED_SCHEME == WLF_OF_SLH_DSA
#include "core/slh_dsa_set.h"
_Static_assert(WLF_SLH_DSA_HAS(WLF_FIXED_FAMILY, WLF_FIXED_H, WLF_FIXED_D, 1 << WLF_FIXED_LOG_W),
               "SLH-DSA needs the WLF_FIXED_H and WLF_FIXED_D of FIPS 205, table 2");
#define WLF_FIXED_SET WLF_SLH_DSA_SET(WLF_FIXED_FAMILY, WLF_FIXED_H, WLF_FIXED_D)
#define WLF_FIXED_SHAPE wlf_slh_dsa_shape
#elif WLF_FIXED_D == 1
#include "core/lms_set.h"
#define WLF_FIXED_SET WLF_LMS_SET(WLF_FIXED_FAMILY, WLF_FIXED_H, WLF_FIXED_LOG_W)
#define WLF_FIXED_SHAPE wlf_lms_shape
#endif

/* Gives a set's numbers in the form that the compiler knows most about. */
static inline const wlf_params *wlf_known(const wlf_params *params) {
#ifdef WLF_FIXED_SET
  static const wlf_params fixed = WLF_FIXED_SET;
  params = &fixed; /* this build makes no other set */
#endif
  return params;
}

#ifdef WLF_FIXED_SET
#define wlf_fixed_shape(layer) WLF_FIXED_SHAPE(wlf_known(NULL), WLF_FIXED_D == 1 ? 0 : (layer))
#endif

static inline bool wlf_is_slh_dsa(wlf_scheme scheme) {
  return scheme >= WLF_SLH_DSA_SHA2_128S && scheme <= WLF_SLH_DSA_SHAKE_256F;
}

/* Whether a key has no indices: each message chooses its own leaves. */
WLF_FOLDED bool wlf_is_stateless(const wlf_params *params) {
#ifdef WLF_FIXED_FAMILY
  return (void)params, WLF_FAMILY_IS_SLH_DSA(WLF_FIXED_FAMILY);
#else
  return wlf_is_slh_dsa(params->scheme);
#endif
}

/* How much of params->types a set uses. */
static inline size_t wlf_types_bytes(const wlf_params *params) {
  return wlf_known(params)->scheme == WLF_HSS ? sizeof params->types : 0;
}

/* index >> bits. The layers of a key may be more than 64 high in all. */
static inline uint64_t wlf_index_above(uint64_t index, unsigned bits) {
  return bits < 64 ? index >> bits : 0;
}

/* How many signatures a key with a state gives, or as many of them as an index can count. */
static inline uint64_t wlf_capacity(const wlf_params *params) {
  unsigned h = wlf_known(params)->h;
  return h < 64 ? UINT64_C(1) << h : UINT64_MAX;
}

#endif
