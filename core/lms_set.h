/* The numbers of LMS's typecodes and of an HSS set, in forms that the compiler can work out. */
#ifndef WLF_CORE_LMS_SET_H
#define WLF_CORE_LMS_SET_H

#include "core/bytes.h"
#include "core/shape.h"
#include "winterleaf/fixed.h"
#include "winterleaf/lms.h"

/* Tree types count from 5 through the families, and within each through five heights. One-time
 * types count from 1 through the families, and within each through four widths. */
#define WLF_LMS_TYPE(family, h) (4 + 5 * ((family) - WLF_LMS_SHA256_M32) + (h) / 5)
#define WLF_LMOTS_TYPE(family, log_w) \
  (1 + 4 * ((family) - WLF_LMS_SHA256_M32) + ((log_w) > 1) + ((log_w) > 2) + ((log_w) > 4))

static inline bool wlf_is_lms_type(uint32_t type) { return type >= 5 && type <= 24; }
static inline bool wlf_is_lmots_type(uint32_t type) { return type >= 1 && type <= 16; }

WLF_FOLDED wlf_family wlf_lms_family(wlf_lms_types t) {
  return (wlf_family)(WLF_LMS_SHA256_M32 + (t.lms - 5) / 5);
}

WLF_FOLDED wlf_family wlf_lmots_family(wlf_lms_types t) {
  return (wlf_family)(WLF_LMS_SHA256_M32 + (t.lmots - 1) / 4);
}

WLF_FOLDED uint8_t wlf_lms_height(wlf_lms_types t) { return (uint8_t)(5 + t.lms % 5 * 5); }
WLF_FOLDED uint8_t wlf_lmots_log_w(wlf_lms_types t) { return (uint8_t)(1 << (t.lmots - 1) % 4); }

/* Whether this build has the hashes of a level. */
static inline bool wlf_lms_has_hashes(wlf_lms_types t) {
#ifdef WLF_FIXED_FAMILY
  return wlf_lms_family(t) == WLF_FIXED_FAMILY && wlf_lmots_family(t) == WLF_FIXED_FAMILY;
#else
  return (void)t, true;
#endif
}

/* Initialises the wlf_params of one level. */
#define WLF_LMS_SET(family_, h_, log_w_)                                                      \
  {                                                                                           \
    .scheme = WLF_HSS, .family = (family_), .hash = WLF_FAMILY_HASH(family_),                 \
    .oid = (uint8_t)WLF_LMS_TYPE(family_, h_), .standard = true, .n = WLF_FAMILY_N(family_),  \
    .h = (uint8_t)(h_), .d = 1, .tree_height = (uint8_t)(h_), .log_w = (uint8_t)(log_w_),     \
    .len1 = (uint16_t)WLF_LEN1(family_, log_w_), .len = (uint16_t)WLF_LEN(family_, log_w_),   \
    .types = {{(uint8_t)WLF_LMS_TYPE(family_, h_), (uint8_t)WLF_LMOTS_TYPE(family_, log_w_)}} \
  }

/* An LMS public key is its two types, I and the root (RFC 8554, section 5.3). */
enum { WLF_LMS_I_AT = 8, WLF_LMS_ROOT_AT = WLF_LMS_I_AT + WLF_LMS_I_BYTES };

WLF_FOLDED size_t wlf_lms_tree_key_bytes(wlf_lms_types t) {
  return WLF_LMS_ROOT_AT + (size_t)WLF_FAMILY_N(wlf_lms_family(t));
}

/* An LMS signature is q, the one-time type, C, the chains' values, the tree's type and the path
 * (sections 4.5 and 5.4). */
enum { WLF_LMOTS_TYPE_AT = 4, WLF_LMS_C_AT = 8 };

WLF_FOLDED wlf_shape wlf_lms_tree_shape(wlf_lms_types t) {
  wlf_family family = wlf_lmots_family(t);
  wlf_shape s = {
      .n = WLF_FAMILY_N(family), .height = wlf_lms_height(t), .log_w = wlf_lmots_log_w(t)};
  unsigned per_byte = 8u >> (t.lmots - 1) % 4; /* digits; appendix B's u and v follow from that */
  s.len1 = (uint16_t)(s.n * per_byte);
  s.len = (uint16_t)(s.len1 + per_byte + (s.n == 32 || per_byte < 8));
  s.values_at = WLF_LMS_C_AT + (size_t)s.n;
  s.path_at = s.values_at + (size_t)s.len * s.n + 4;
  s.bytes = s.path_at + (size_t)s.height * WLF_FAMILY_N(wlf_lms_family(t));
  return s;
}

/* Whether every level is known, and all have one hash. Only such a set has shapes, or can sign. */
WLF_FOLDED bool wlf_lms_is_whole(const wlf_params *p) {
  return p->standard && p->types[p->d - 1].lms != 0;
}

/* An HSS signature is u32(L - 1), and then the levels from the top, which is the last layer. Each
 * but the bottom one ends with the public key that it signs (section 6.2). */
WLF_FOLDED wlf_shape wlf_lms_shape(const wlf_params *p, uint32_t layer) {
  wlf_shape s = {.below = p->h, .bytes = 4};
  for (uint32_t level = 0; wlf_lms_is_whole(p) && level + layer < p->d; level++) {
    wlf_shape above = s;
    s = wlf_lms_tree_shape(p->types[level]);
    s.at = above.at + above.bytes, s.below = (uint8_t)(above.below - s.height);
    if (s.below > 0) s.bytes += wlf_lms_tree_key_bytes(p->types[level]);
  }
  return s;
}

/* The set of one level of these hashes, whatever the build is fixed to. */
void wlf_lms_one_level(wlf_params *params, wlf_family family, wlf_lms_types types);

/* The set that a public key tells of. */
wlf_status wlf_lms_params_of_key(wlf_params *params, uint32_t levels, uint32_t lms, uint32_t lmots);

/* wlf_params_make, wlf_params_from_name and wlf_params_name, for this scheme. */
wlf_status wlf_lms_params_make(wlf_params *params, wlf_family family, unsigned h, unsigned d,
                               unsigned w);
bool wlf_lms_read_name(wlf_params *params, const char *name);
void wlf_lms_write_name(const wlf_params *params, char *name);

/* The types of a level, or zeroes if there is no such level. */
wlf_lms_types wlf_lms_types_of(wlf_family family, unsigned height, unsigned log_w);

#endif
