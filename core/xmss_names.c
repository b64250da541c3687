/* The names of parameter sets: SCHEME-HASH_h[/d]_BITS[_wW]. */
#include "core/bytes.h"
#include "winterleaf/params.h"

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

static char *put_text(char *at, const char *text) {
  while ((*at = *text++) != '\0') at++;
  return at;
}

static char *put_number(char *at, unsigned number) {
  for (unsigned place = 100; place > 0; place /= 10) {
    if (number >= place) *at++ = (char)('0' + number / place % 10);
  }
  return put_text(at, "");
}

void wlf_params_name(const wlf_params *params, char name[WLF_NAME_BYTES]) {
  char *at = put_text(name, params->scheme == WLF_XMSS ? "XMSS-" : "XMSSMT-");
  at = put_number(put_text(at, spelling[params->family].hash), params->h);
  if (params->scheme == WLF_XMSSMT) at = put_number(put_text(at, "/"), params->d);
  at = put_text(at, spelling[params->family].bits);
  if (!implies_w(params)) put_number(put_text(at, "_w"), 1u << params->log_w);
}

/* Moves past `upper` if the text starts with it, in any letter case. */
static bool take_text(const char **text, const char *upper) {
  const char *at = *text;
  for (; *upper != '\0'; at++, upper++) {
    if ((*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at) != *upper) return false;
  }
  *text = at;
  return true;
}

/* Moves past up to three digits. With none it gives 0, which no field allows. */
static unsigned take_number(const char **text) {
  unsigned number = 0;
  for (int i = 0; i < 3 && **text >= '0' && **text <= '9'; i++) {
    number = 10 * number + (unsigned)(*(*text)++ - '0');
  }
  return number;
}

static bool read_as(wlf_params *params, wlf_family family, const char *at) {
  wlf_scheme scheme = take_text(&at, "XMSSMT-") ? WLF_XMSSMT : WLF_XMSS;
  if (scheme == WLF_XMSS && !take_text(&at, "XMSS-")) return false;
  if (!take_text(&at, spelling[family].hash)) return false;
  unsigned h = take_number(&at);
  unsigned d = scheme == WLF_XMSSMT && take_text(&at, "/") ? take_number(&at) : 1;
  if (!take_text(&at, spelling[family].bits)) return false;
  bool names_w = take_text(&at, "_W");
  unsigned w = names_w ? take_number(&at) : 16;
  return *at == '\0' && wlf_params_make(params, family, h, d, w) == WLF_OK &&
         params->scheme == scheme && (implies_w(params) || names_w);
}

wlf_status wlf_params_from_name(wlf_params *params, const char *name) {
  for (unsigned family = 0; family < WLF_COUNT(spelling); family++) {
    if (read_as(params, (wlf_family)family, name)) return WLF_OK;
  }
  return WLF_ERR_PARAMS;
}
