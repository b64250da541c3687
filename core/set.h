/* A parameter set's numbers, and the buffers that they call for. Where the build fixes the set,
 * all of them are constants. */
#ifndef WLF_CORE_SET_H
#define WLF_CORE_SET_H

#include "winterleaf/fixed.h"

/* Keccak-f[400] has no prefix: the function's number starts in its capacity. */
#define WLF_PADDING(family) \
  ((family) == WLF_KECCAK400_256 ? 0 : WLF_FAMILY_N(family) == 24 ? 4 : WLF_FAMILY_N(family))

/* Initialises all of a wlf_params but its OID. */
#define WLF_SET(family_, h_, d_, log_w_)                     \
  {.scheme = (d_) == 1 ? WLF_XMSS : WLF_XMSSMT,              \
   .family = (family_),                                      \
   .hash = WLF_FAMILY_HASH(family_),                         \
   .n = WLF_FAMILY_N(family_),                               \
   .padding = WLF_PADDING(family_),                          \
   .h = (uint8_t)(h_),                                       \
   .d = (uint8_t)(d_),                                       \
   .tree_height = (uint8_t)((h_) / (d_)),                    \
   .log_w = (uint8_t)(log_w_),                               \
   .index_bytes = (uint8_t)((d_) == 1 ? 4 : ((h_) + 7) / 8), \
   .len1 = (uint16_t)WLF_LEN1(family_, log_w_),              \
   .len = (uint16_t)WLF_LEN(family_, log_w_)}

/* wlf_known gives a set's numbers in the form that the compiler knows most about. */
#ifdef WLF_FIXED_FAMILY

enum {
  WLF_VALUE_BYTES = WLF_FAMILY_N(WLF_FIXED_FAMILY),
  WLF_LTREE_HEIGHT = WLF_LOG2(WLF_LEN(WLF_FIXED_FAMILY, WLF_FIXED_LOG_W)) + 1
};

static inline const wlf_params *wlf_known(const wlf_params *params) {
  static const wlf_params fixed =
      WLF_SET(WLF_FIXED_FAMILY, WLF_FIXED_H, WLF_FIXED_D, WLF_FIXED_LOG_W);
  (void)params; /* wlf_params_make gives no other set */
  return &fixed;
}

#else

enum { WLF_VALUE_BYTES = WLF_MAX_N, WLF_LTREE_HEIGHT = 10 /* 522 chains: n = 64, w = 2 */ };

static inline const wlf_params *wlf_known(const wlf_params *params) { return params; }

#endif

#endif
