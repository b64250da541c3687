/* The half of XMSS and XMSS^MT that needs no secret. */
#ifndef WLF_CORE_XMSS_VERIFY_H
#define WLF_CORE_XMSS_VERIFY_H

#include "core/scheme.h"

extern const wlf_public_half wlf_xmss_public;

#endif
