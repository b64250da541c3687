/* For a scheme that has more ways to begin a verification. */
#ifndef WLF_CORE_VERIFIER_H
#define WLF_CORE_VERIFIER_H

#include "winterleaf/verify.h"

/* wlf_verify_begin, on a verifier that already holds its arguments. */
wlf_status wlf_verifier_start(wlf_verifier *verifier);

#endif
