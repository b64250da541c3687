/* The half of LMS and HSS that starts from a secret seed. */
#ifndef WLF_CORE_LMS_SIGN_H
#define WLF_CORE_LMS_SIGN_H

#include "core/scheme.h"

extern const wlf_secret_half wlf_lms_secret;

#endif
