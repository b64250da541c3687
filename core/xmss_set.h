/* The numbers of an XMSS or XMSS^MT set, in forms that the compiler can work out. */
#ifndef WLF_CORE_XMSS_SET_H
#define WLF_CORE_XMSS_SET_H

#include "core/bytes.h"
#include "core/shape.h"
#include "winterleaf/fixed.h"

/* Keccak-f[400] has no prefix: the function's number starts in its capacity. */
#define WLF_XMSS_PADDING(family) \
  ((family) == WLF_KECCAK400_256 ? 0 : WLF_FAMILY_N(family) == 24 ? 4 : WLF_FAMILY_N(family))

/* Initialises all of a wlf_params but its OID. */
#define WLF_XMSS_SET(family_, h_, d_, log_w_)                \
  {.scheme = (d_) == 1 ? WLF_XMSS : WLF_XMSSMT,              \
   .family = (family_),                                      \
   .hash = WLF_FAMILY_HASH(family_),                         \
   .n = WLF_FAMILY_N(family_),                               \
   .padding = WLF_XMSS_PADDING(family_),                     \
   .h = (uint8_t)(h_),                                       \
   .d = (uint8_t)(d_),                                       \
   .tree_height = (uint8_t)((h_) / (d_)),                    \
   .log_w = (uint8_t)(log_w_),                               \
   .index_bytes = (uint8_t)((d_) == 1 ? 4 : ((h_) + 7) / 8), \
   .len1 = (uint16_t)WLF_LEN1(family_, log_w_),              \
   .len = (uint16_t)WLF_LEN(family_, log_w_)}

/* A signature is the index, the randomiser, and then the layers (RFC 8391, section 4.2.3). */
WLF_FOLDED wlf_shape wlf_xmss_shape(const wlf_params *p, uint32_t layer) {
  return wlf_shape_alike(p, (size_t)p->index_bytes + p->n, layer);
}

#ifdef WLF_FIXED_FAMILY
enum { WLF_LTREE_HEIGHT = WLF_LOG2(WLF_LEN(WLF_FIXED_FAMILY, WLF_FIXED_LOG_W)) + 1 };
#else
enum { WLF_LTREE_HEIGHT = 10 /* 522 chains: n = 64, w = 2 */ };
#endif

/* wlf_params_make, wlf_params_from_name and wlf_params_name, for these two schemes. */
wlf_status wlf_xmss_params_make(wlf_params *params, wlf_family family, unsigned h, unsigned d,
                                unsigned w);
bool wlf_xmss_read_name(wlf_params *params, const char *name);
void wlf_xmss_write_name(const wlf_params *params, char *name);

#endif
