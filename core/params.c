/* The numbers of each parameter set, and its OID. */
#include "winterleaf/params.h"

#include "core/bytes.h"

static const struct {
  wlf_hash_id hash;
  uint8_t n, padding;
} families[] = {
    [WLF_SHA2_256] = {WLF_SHA256, 32, 32},      [WLF_SHA2_512] = {WLF_SHA512, 64, 64},
    [WLF_SHAKE_256] = {WLF_SHAKE128, 32, 32},   [WLF_SHAKE_512] = {WLF_SHAKE256, 64, 64},
    [WLF_SHA2_192] = {WLF_SHA256, 24, 4},       [WLF_SHAKE256_256] = {WLF_SHAKE256, 32, 32},
    [WLF_SHAKE256_192] = {WLF_SHAKE256, 24, 4},
};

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
  for (unsigned i = 0; i < shapes[p->scheme].count && p->log_w == 4; i++) {
    if (shapes[p->scheme].h[i] == p->h && shapes[p->scheme].d[i] == p->d) {
      p->oid = 1 + (uint32_t)p->family * shapes[p->scheme].count + i;
      p->standard = true;
    }
  }
}

static unsigned floor_log2(unsigned x) {
  unsigned log = 0;
  while (x >>= 1) log++;
  return log;
}

wlf_status wlf_params_make(wlf_params *params, wlf_family family, unsigned h, unsigned d,
                           unsigned w) {
  if ((unsigned)family >= WLF_COUNT(families)) return WLF_ERR_PARAMS;
  if (w < 2 || w > 256 || (w & (w - 1)) != 0) return WLF_ERR_PARAMS;
  if (h == 0 || h > WLF_MAX_HEIGHT || d == 0 || h % d != 0) return WLF_ERR_PARAMS;
  if (h / d > WLF_MAX_TREE_HEIGHT) return WLF_ERR_PARAMS;

  unsigned log_w = floor_log2(w);
  unsigned len1 = (8u * families[family].n + log_w - 1) / log_w;
  unsigned len2 = floor_log2(len1 * (w - 1)) / log_w + 1;
  *params = (wlf_params){
      .scheme = d == 1 ? WLF_XMSS : WLF_XMSSMT,
      .family = family,
      .hash = families[family].hash,
      .n = families[family].n,
      .padding = families[family].padding,
      .h = (uint8_t)h,
      .d = (uint8_t)d,
      .tree_height = (uint8_t)(h / d),
      .log_w = (uint8_t)log_w,
      .index_bytes = (uint8_t)(d == 1 ? 4 : (h + 7) / 8),
      .len1 = (uint16_t)len1,
      .len = (uint16_t)(len1 + len2),
  };
  assign_oid(params);
  return WLF_OK;
}

wlf_status wlf_params_from_oid(wlf_params *params, wlf_scheme scheme, uint32_t oid) {
  if ((unsigned)scheme >= WLF_COUNT(shapes)) return WLF_ERR_PARAMS;
  unsigned family = oid >> 20 & 15, w = 1u << (oid >> 16 & 15), d = oid >> 8 & 255, h = oid & 255;
  if (oid - 1 < WLF_COUNT(families) * shapes[scheme].count) {
    unsigned shape = (oid - 1) % shapes[scheme].count;
    family = (oid - 1) / shapes[scheme].count;
    w = 16, d = shapes[scheme].d[shape], h = shapes[scheme].h[shape];
  }
  wlf_status status = wlf_params_make(params, (wlf_family)family, h, d, w);
  if (status != WLF_OK) return status;
  return params->oid == oid && params->scheme == scheme ? WLF_OK : WLF_ERR_PARAMS;
}

wlf_status wlf_params_standard(wlf_params *params, unsigned position) {
  const unsigned xmss_sets = WLF_COUNT(families) * shapes[WLF_XMSS].count;
  if (position >= WLF_STANDARD_SETS) return WLF_ERR_PARAMS;
  if (position < xmss_sets) return wlf_params_from_oid(params, WLF_XMSS, position + 1);
  return wlf_params_from_oid(params, WLF_XMSSMT, position - xmss_sets + 1);
}

size_t wlf_public_key_bytes(const wlf_params *params) { return 4 + 2 * (size_t)params->n; }

size_t wlf_signature_bytes(const wlf_params *params) {
  return params->index_bytes + (1 + (size_t)params->d * params->len + params->h) * params->n;
}
