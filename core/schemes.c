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

/* Chooses a scheme's own function or table. Each refuses what is not its own, so a build with one
 * scheme has no choice to make. */
#ifndef WLF_FIXED_FAMILY
#define CHOOSE(is_lms, xmss, lms) ((is_lms) ? (lms) : (xmss))
#elif WLF_FIXED_SCHEME == WLF_OF_XMSS
#define CHOOSE(is_lms, xmss, lms) ((void)(is_lms), xmss)
#else
#define CHOOSE(is_lms, xmss, lms) ((void)(is_lms), lms)
#endif

const wlf_public_half *wlf_public_half_of(wlf_scheme scheme) {
  return CHOOSE(scheme == WLF_HSS, &wlf_xmss_public, &wlf_lms_public);
}

const wlf_secret_half *wlf_secret_half_of(wlf_scheme scheme) {
  return CHOOSE(scheme == WLF_HSS, &wlf_xmss_secret, &wlf_lms_secret);
}

wlf_status wlf_params_make(wlf_params *params, wlf_family family, unsigned h, unsigned d,
                           unsigned w) {
  bool is_lms = WLF_FAMILY_IS_LMS(family);
  return CHOOSE(is_lms, wlf_xmss_params_make, wlf_lms_params_make)(params, family, h, d, w);
}

wlf_status wlf_params_from_name(wlf_params *params, const char *name) {
  bool is_lms = *name == 'L' || *name == 'l';
  return CHOOSE(is_lms, wlf_xmss_read_name, wlf_lms_read_name)(params, name) ? WLF_OK
                                                                             : WLF_ERR_PARAMS;
}

void wlf_params_name(const wlf_params *params, char name[WLF_NAME_BYTES]) {
  CHOOSE(params->scheme == WLF_HSS, wlf_xmss_write_name, wlf_lms_write_name)(params, name);
}
