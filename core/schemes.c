/* The schemes in this build. Beside set.h, no other shared file names one. */
#include "core/scheme.h"

#if !defined(WLF_FIXED_FAMILY) || WLF_FIXED_SCHEME == WLF_OF_XMSS
#include "core/xmss_set.h"
#include "core/xmss_sign.h"
#include "core/xmss_verify.h"
#endif
#if !defined(WLF_FIXED_FAMILY) || WLF_FIXED_SCHEME == WLF_OF_LMS
#include "core/lms_set.h"
#include "core/lms_sign.h"
#include "core/lms_verify.h"
#endif
#if !defined(WLF_FIXED_FAMILY) || WLF_FIXED_SCHEME == WLF_OF_SLH_DSA
#include "core/slh_dsa_set.h"
#include "core/slh_dsa_sign.h"
#include "core/slh_dsa_verify.h"
#endif

/* Chooses a scheme's own function or table. Each refuses what is not its own, so a build with one
 * scheme has no choice to make. */
#ifndef WLF_FIXED_FAMILY
#define CHOOSE(is_lms, is_slh_dsa, name) \
  ((is_lms) ? &wlf_lms_##name : (is_slh_dsa) ? &wlf_slh_dsa_##name : &wlf_xmss_##name)
#elif WLF_FIXED_SCHEME == WLF_OF_XMSS
#define CHOOSE(is_lms, is_slh_dsa, name) ((void)(is_lms), (void)(is_slh_dsa), &wlf_xmss_##name)
#elif WLF_FIXED_SCHEME == WLF_OF_LMS
#define CHOOSE(is_lms, is_slh_dsa, name) ((void)(is_lms), (void)(is_slh_dsa), &wlf_lms_##name)
#else
#define CHOOSE(is_lms, is_slh_dsa, name) ((void)(is_lms), (void)(is_slh_dsa), &wlf_slh_dsa_##name)
#endif

const wlf_public_half *wlf_public_half_of(wlf_scheme scheme) {
  return CHOOSE(scheme == WLF_HSS, wlf_is_slh_dsa(scheme), public);
}

const wlf_secret_half *wlf_secret_half_of(wlf_scheme scheme) {
  return CHOOSE(scheme == WLF_HSS, wlf_is_slh_dsa(scheme), secret);
}

wlf_status wlf_params_make(wlf_params *params, wlf_family family, unsigned h, unsigned d,
                           unsigned w) {
  bool is_lms = WLF_FAMILY_IS_LMS(family), is_slh_dsa = WLF_FAMILY_IS_SLH_DSA(family);
  return CHOOSE(is_lms, is_slh_dsa, params_make)(params, family, h, d, w);
}

wlf_status wlf_params_from_name(wlf_params *params, const char *name) {
  bool is_lms = *name == 'L' || *name == 'l', is_slh_dsa = *name == 'S' || *name == 's';
  return CHOOSE(is_lms, is_slh_dsa, read_name)(params, name) ? WLF_OK : WLF_ERR_PARAMS;
}

void wlf_params_name(const wlf_params *params, char name[WLF_NAME_BYTES]) {
  CHOOSE(params->scheme == WLF_HSS, wlf_is_slh_dsa(params->scheme), write_name)(params, name);
}
