/* The half of XMSS and XMSS^MT that starts from a secret seed. A verifier links none of it. */
#ifndef WLF_CORE_XMSS_SIGN_H
#define WLF_CORE_XMSS_SIGN_H

#include "core/scheme.h"

extern const wlf_secret_half wlf_xmss_secret;

#endif
