/* The numbers of an SLH-DSA set, in forms that the compiler can work out. */
#ifndef WLF_CORE_SLH_DSA_SET_H
#define WLF_CORE_SLH_DSA_SET_H

#include "core/bytes.h"
#include "core/shape.h"
#include "winterleaf/fixed.h"

/* The most that any set has. */
enum { WLF_SLH_DSA_LAYERS = 22, WLF_FORS_TREES = 35 };

/* Each family has a small set and then a fast one, which has more layers. */
#define WLF_SLH_DSA_SCHEME(family, d) \
  (WLF_SLH_DSA_SHA2_128S + 2 * ((int)(family) - WLF_SLH_DSA_SHA2_128) + ((d) > 8))

/* FIPS 205, table 2. */
#define WLF_SLH_DSA_H(n, fast) ((n) == 32 ? ((fast) ? 68u : 64u) : (fast) ? 66u : 63u)
#define WLF_SLH_DSA_D(n, fast) ((n) == 32 ? ((fast) ? 17u : 8u) : (fast) ? 22u : 7u)
#define WLF_SLH_DSA_HAS(family, h, d, w)                  \
  ((h) == WLF_SLH_DSA_H(WLF_FAMILY_N(family), (d) > 8) && \
   (d) == WLF_SLH_DSA_D(WLF_FAMILY_N(family), (d) > 8) && (w) == 16)

/* Initialises a wlf_params. */
#define WLF_SLH_DSA_SET(family_, h_, d_)                                                           \
  {                                                                                                \
    .scheme = (wlf_scheme)WLF_SLH_DSA_SCHEME(family_, d_), .family = (family_),                    \
    .hash = WLF_FAMILY_HASH(family_), .oid = (uint32_t)WLF_SLH_DSA_SCHEME(family_, d_),            \
    .standard = true, .n = (uint8_t)WLF_FAMILY_N(family_), .h = (uint8_t)(h_), .d = (uint8_t)(d_), \
    .tree_height = (uint8_t)((h_) / (d_)), .log_w = 4,                                             \
    .len1 = (uint16_t)(2 * WLF_FAMILY_N(family_)),                                                 \
    .len = (uint16_t)(2 * WLF_FAMILY_N(family_) + 3),                                              \
    .fors = {WLF_FORS_A(WLF_FAMILY_N(family_), (d_) > 8),                                          \
             WLF_FORS_K(WLF_FAMILY_N(family_), (d_) > 8)}                                          \
  }

/* One tree's part of a FORS signature is a secret and its path. */
WLF_FOLDED size_t wlf_fors_tree_bytes(const wlf_params *p) {
  return (1 + (size_t)p->fors.a) * p->n;
}

/* A signature is the randomiser R, the FORS signature, and then for each layer from the bottom a
 * WOTS+ signature and a path (figure 17). */
WLF_FOLDED wlf_shape wlf_slh_dsa_shape(const wlf_params *p, uint32_t layer) {
  return wlf_shape_alike(p, p->n + p->fors.k * wlf_fors_tree_bytes(p), layer);
}

/* The set that a scheme stands for. */
wlf_status wlf_slh_dsa_params_of(wlf_params *params, wlf_scheme scheme);

/* wlf_params_make, wlf_params_from_name and wlf_params_name, for this scheme. */
wlf_status wlf_slh_dsa_params_make(wlf_params *params, wlf_family family, unsigned h, unsigned d,
                                   unsigned w);
bool wlf_slh_dsa_read_name(wlf_params *params, const char *name);
void wlf_slh_dsa_write_name(const wlf_params *params, char *name);

#endif
