/* The schemes in this build. No other shared file names one. */
#include "core/xmss_sign.h"
#include "core/xmss_verify.h"

const wlf_public_half *wlf_public_half_of(wlf_scheme scheme) {
  (void)scheme; /* WLF_XMSS is WLF_XMSSMT with one layer */
  return &wlf_xmss_public;
}

const wlf_secret_half *wlf_secret_half_of(wlf_scheme scheme) {
  (void)scheme;
  return &wlf_xmss_secret;
}
