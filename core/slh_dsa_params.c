/* Making and naming the twelve sets of SLH-DSA. */
#include "core/names.h"
#include "core/set.h"
#include "core/slh_dsa_set.h"

wlf_status wlf_slh_dsa_params_of(wlf_params *params, wlf_scheme scheme) {
  if (!wlf_is_slh_dsa(scheme)) return WLF_ERR_PARAMS;
#ifdef WLF_FIXED_FAMILY
  if (!wlf_is_stateless(NULL) || scheme != wlf_known(NULL)->scheme) return WLF_ERR_PARAMS;
  *params = *wlf_known(NULL);
#else
  int position = (int)scheme - WLF_SLH_DSA_SHA2_128S, is_fast = position % 2;
  wlf_family family = (wlf_family)(WLF_SLH_DSA_SHA2_128 + position / 2);
  unsigned h = WLF_SLH_DSA_H(WLF_FAMILY_N(family), is_fast);
  unsigned d = WLF_SLH_DSA_D(WLF_FAMILY_N(family), is_fast);
  *params = (wlf_params)WLF_SLH_DSA_SET(family, h, d);
#endif
  return WLF_OK;
}

wlf_status wlf_slh_dsa_params_make(wlf_params *params, wlf_family family, unsigned h, unsigned d,
                                   unsigned w) {
  if (!WLF_FAMILY_IS_SLH_DSA(family) || !WLF_SLH_DSA_HAS(family, h, d, w)) return WLF_ERR_PARAMS;
  return wlf_slh_dsa_params_of(params, (wlf_scheme)WLF_SLH_DSA_SCHEME(family, d));
}

void wlf_slh_dsa_write_name(const wlf_params *params, char *name) {
  name = wlf_put_text(name, params->hash == WLF_SHAKE256 ? "SLH-DSA-SHAKE-" : "SLH-DSA-SHA2-");
  wlf_put_text(wlf_put_number(name, 8u * params->n), params->scheme % 2 ? "f" : "s");
}

bool wlf_slh_dsa_read_name(wlf_params *params, const char *name) {
  bool is_shake = wlf_take_text(&name, "SLH-DSA-SHAKE-");
  if (!is_shake && !wlf_take_text(&name, "SLH-DSA-SHA2-")) return false;
  unsigned bits = wlf_take_number(&name);
  bool is_fast = wlf_take_text(&name, "F");
  if ((!is_fast && !wlf_take_text(&name, "S")) || *name != '\0') return false;
  if (bits != 128 && bits != 192 && bits != 256) return false;
  unsigned scheme = is_shake ? WLF_SLH_DSA_SHAKE_128S : WLF_SLH_DSA_SHA2_128S;
  return wlf_slh_dsa_params_of(params, (wlf_scheme)(scheme + (bits - 128) / 32 + is_fast)) ==
         WLF_OK;
}
