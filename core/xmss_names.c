/* The names of XMSS's parameter sets: SCHEME-HASH_h[/d]_BITS[_wW]. */
#include "core/names.h"
#include "core/xmss_set.h"

static const struct {
  char hash[11], bits[5];
} spelling[] = {
    [WLF_SHA2_256] = {"SHA2_", "_256"},         [WLF_SHA2_512] = {"SHA2_", "_512"},
    [WLF_SHAKE_256] = {"SHAKE_", "_256"},       [WLF_SHAKE_512] = {"SHAKE_", "_512"},
    [WLF_SHA2_192] = {"SHA2_", "_192"},         [WLF_SHAKE256_256] = {"SHAKE256_", "_256"},
    [WLF_SHAKE256_192] = {"SHAKE256_", "_192"}, [WLF_KECCAK400_256] = {"KECCAK400_", "_256"},
};

static bool implies_w(const wlf_params *p) {
  bool for_motes = p->hash == WLF_KECCAK400 && p->d == 1 && (p->h == 10 || p->h == 16);
  return p->standard || (for_motes && p->log_w == 4);
}

void wlf_xmss_write_name(const wlf_params *params, char *name) {
  char *at = wlf_put_text(name, params->scheme == WLF_XMSS ? "XMSS-" : "XMSSMT-");
  at = wlf_put_number(wlf_put_text(at, spelling[params->family].hash), params->h);
  if (params->scheme == WLF_XMSSMT) at = wlf_put_number(wlf_put_text(at, "/"), params->d);
  at = wlf_put_text(at, spelling[params->family].bits);
  if (!implies_w(params)) wlf_put_number(wlf_put_text(at, "_w"), 1u << params->log_w);
}

static bool read_as(wlf_params *params, wlf_family family, const char *at) {
  wlf_scheme scheme = wlf_take_text(&at, "XMSSMT-") ? WLF_XMSSMT : WLF_XMSS;
  if (scheme == WLF_XMSS && !wlf_take_text(&at, "XMSS-")) return false;
  if (!wlf_take_text(&at, spelling[family].hash)) return false;
  unsigned h = wlf_take_number(&at);
  unsigned d = scheme == WLF_XMSSMT && wlf_take_text(&at, "/") ? wlf_take_number(&at) : 1;
  if (!wlf_take_text(&at, spelling[family].bits)) return false;
  bool names_w = wlf_take_text(&at, "_W");
  unsigned w = names_w ? wlf_take_number(&at) : 16;
  return *at == '\0' && wlf_xmss_params_make(params, family, h, d, w) == WLF_OK &&
         params->scheme == scheme && (implies_w(params) || names_w);
}

bool wlf_xmss_read_name(wlf_params *params, const char *name) {
  for (unsigned family = 0; family < WLF_COUNT(spelling); family++) {
    if (read_as(params, (wlf_family)family, name)) return true;
  }
  return false;
}
