/* The numbers of each XMSS and XMSS^MT set, and its OID. */
#include "core/xmss_set.h"
#include "winterleaf/params.h"

enum { STANDARD_FAMILIES = WLF_SHAKE256_192 + 1 };

/* A scheme's standard OIDs count from 1 through the families, and within each through its shapes.
 */
static const struct {
  uint8_t count, h[8], d[8];
} shapes[] = {
    [WLF_XMSS] = {3, {10, 16, 20}, {1, 1, 1}},
    [WLF_XMSSMT] = {8, {20, 20, 40, 40, 40, 60, 60, 60}, {2, 4, 2, 4, 8, 3, 6, 12}},
};

/* A non-standard OID is E0 FW DD HH in hex: the family, log2(w), d and h. */
#define PRIVATE_OID UINT32_C(0xE0000000)

static void assign_oid(wlf_params *p) {
  p->oid = PRIVATE_OID | (uint32_t)p->family << 20 | (uint32_t)p->log_w << 16 |
           (uint32_t)p->d << 8 | p->h;
  if ((unsigned)p->family >= STANDARD_FAMILIES) return;
  for (unsigned i = 0; i < shapes[p->scheme].count && p->log_w == 4; i++) {
    if (shapes[p->scheme].h[i] == p->h && shapes[p->scheme].d[i] == p->d) {
      p->oid = 1 + (uint32_t)p->family * shapes[p->scheme].count + i;
      p->standard = true;
    }
  }
}

wlf_status wlf_xmss_params_make(wlf_params *params, wlf_family family, unsigned h, unsigned d,
                                unsigned w) {
#ifdef WLF_FIXED_FAMILY
  if (family != WLF_FIXED_FAMILY || h != WLF_FIXED_H || d != WLF_FIXED_D) return WLF_ERR_PARAMS;
  if (w != 1u << WLF_FIXED_LOG_W) return WLF_ERR_PARAMS;
#endif
  if ((unsigned)family > WLF_KECCAK400_256) return WLF_ERR_PARAMS;
  if (w < 2 || w > 256 || (w & (w - 1)) != 0) return WLF_ERR_PARAMS;
  if (h == 0 || h > WLF_MAX_HEIGHT || d == 0 || h % d != 0) return WLF_ERR_PARAMS;
  if (h / d > WLF_MAX_TREE_HEIGHT) return WLF_ERR_PARAMS;

  unsigned log_w = WLF_LOG2(w);
  if (WLF_NARROW_SIZES && WLF_SIGNATURE_BYTES(family, h, d, log_w) > PTRDIFF_MAX)
    return WLF_ERR_PARAMS;
  *params = (wlf_params)WLF_XMSS_SET(family, h, d, log_w);
  assign_oid(params);
  return WLF_OK;
}

wlf_status wlf_params_from_oid(wlf_params *params, wlf_scheme scheme, uint32_t oid) {
  if ((unsigned)scheme >= WLF_COUNT(shapes)) return WLF_ERR_PARAMS;
#ifdef WLF_FIXED_FAMILY
  unsigned family = WLF_FIXED_FAMILY, w = 1u << WLF_FIXED_LOG_W, d = WLF_FIXED_D, h = WLF_FIXED_H;
#else
  unsigned family = oid >> 20 & 15, w = 1u << (oid >> 16 & 15), d = oid >> 8 & 255, h = oid & 255;
  if (oid - 1 < STANDARD_FAMILIES * shapes[scheme].count) {
    unsigned shape = ((unsigned)oid - 1) % shapes[scheme].count;
    family = ((unsigned)oid - 1) / shapes[scheme].count;
    w = 16, d = shapes[scheme].d[shape], h = shapes[scheme].h[shape];
  }
#endif
  wlf_status status = wlf_xmss_params_make(params, (wlf_family)family, h, d, w);
  if (status != WLF_OK) return status;
  return params->oid == oid && params->scheme == scheme ? WLF_OK : WLF_ERR_PARAMS;
}

wlf_status wlf_params_standard(wlf_params *params, unsigned position) {
  const unsigned xmss_sets = STANDARD_FAMILIES * shapes[WLF_XMSS].count;
  if (position >= WLF_STANDARD_SETS) return WLF_ERR_PARAMS;
  if (position < xmss_sets) return wlf_params_from_oid(params, WLF_XMSS, position + 1);
  return wlf_params_from_oid(params, WLF_XMSSMT, position - xmss_sets + 1);
}
