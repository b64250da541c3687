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
#define CHOOSE(of, xmss, lms, slh_dsa) \
  ((of) == WLF_OF_XMSS ? (xmss) : (of) == WLF_OF_LMS ? (lms) : (slh_dsa))
#elif WLF_FIXED_SCHEME == WLF_OF_XMSS
#define CHOOSE(of, xmss, lms, slh_dsa) ((void)(of), xmss)
#elif WLF_FIXED_SCHEME == WLF_OF_LMS
#define CHOOSE(of, xmss, lms, slh_dsa) ((void)(of), lms)
#else
#define CHOOSE(of, xmss, lms, slh_dsa) ((void)(of), slh_dsa)
#endif

static int of_scheme(wlf_scheme scheme) {
  return scheme == WLF_HSS ? WLF_OF_LMS : wlf_is_slh_dsa(scheme) ? WLF_OF_SLH_DSA : WLF_OF_XMSS;
}

const wlf_public_half *wlf_public_half_of(wlf_scheme scheme) {
  return CHOOSE(of_scheme(scheme), &wlf_xmss_public, &wlf_lms_public, &wlf_slh_dsa_public);
}

const wlf_secret_half *wlf_secret_half_of(wlf_scheme scheme) {
  return CHOOSE(of_scheme(scheme), &wlf_xmss_secret, &wlf_lms_secret, &wlf_slh_dsa_secret);
}

wlf_status wlf_params_make(wlf_params *params, wlf_family family, unsigned h, unsigned d,
                           unsigned w) {
  int of = WLF_FAMILY_IS_LMS(family)       ? WLF_OF_LMS
           : WLF_FAMILY_IS_SLH_DSA(family) ? WLF_OF_SLH_DSA
                                           : WLF_OF_XMSS;
  return CHOOSE(of, wlf_xmss_params_make, wlf_lms_params_make, wlf_slh_dsa_params_make)(
      params, family, h, d, w);
}

wlf_status wlf_params_from_name(wlf_params *params, const char *name) {
  int letter = *name | ' ', of = letter == 'l'   ? WLF_OF_LMS
                                 : letter == 's' ? WLF_OF_SLH_DSA
                                                 : WLF_OF_XMSS;
  bool is_known =
      CHOOSE(of, wlf_xmss_read_name, wlf_lms_read_name, wlf_slh_dsa_read_name)(params, name);
  return is_known ? WLF_OK : WLF_ERR_PARAMS;
}

void wlf_params_name(const wlf_params *params, char name[WLF_NAME_BYTES]) {
  CHOOSE(of_scheme(params->scheme), wlf_xmss_write_name, wlf_lms_write_name,
         wlf_slh_dsa_write_name)(params, name);
}
