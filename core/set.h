/* A parameter set's numbers, and the buffers that they call for. */
#ifndef WLF_CORE_SET_H
#define WLF_CORE_SET_H

#include "core/shape.h"
#include "winterleaf/fixed.h"

#ifdef WLF_FIXED_FAMILY
#define wlf_known_hash(hash) ((void)(hash), (wlf_hash_id)WLF_FAMILY_HASH(WLF_FIXED_FAMILY))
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

/* How much of params->types a set uses. */
static inline size_t wlf_types_bytes(const wlf_params *params) {
  return wlf_known(params)->scheme == WLF_HSS ? sizeof params->types : 0;
}

/* index >> bits. The layers of a key may be more than 64 high in all. */
static inline uint64_t wlf_index_above(uint64_t index, unsigned bits) {
  return bits < 64 ? index >> bits : 0;
}

/* How many signatures a key gives, or as many of them as an index can count. */
static inline uint64_t wlf_capacity(const wlf_params *params) {
  unsigned h = wlf_known(params)->h;
  return h < 64 ? UINT64_C(1) << h : UINT64_MAX;
}

#endif
