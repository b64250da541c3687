/* A parameter set's numbers, and the buffers that they call for. */
#ifndef WLF_CORE_SET_H
#define WLF_CORE_SET_H

#include "core/shape.h"
#include "winterleaf/fixed.h"

#ifdef WLF_FIXED_FAMILY

/* The scheme's header makes all the numbers constants. It defines wlf_known and wlf_fixed_shape. */
#include WLF_FIXED_SCHEME

enum { WLF_VALUE_BYTES = WLF_FAMILY_N(WLF_FIXED_FAMILY) };
#define wlf_known_hash(hash) ((void)(hash), (wlf_hash_id)WLF_FAMILY_HASH(WLF_FIXED_FAMILY))

#else

enum { WLF_VALUE_BYTES = WLF_MAX_N };
#define wlf_known_hash(hash) (hash)

/* Gives a set's numbers in the form that the compiler knows most about. */
static inline const wlf_params *wlf_known(const wlf_params *params) { return params; }

#endif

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
