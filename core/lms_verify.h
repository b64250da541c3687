/* The half of LMS and HSS that needs no secret. */
#ifndef WLF_CORE_LMS_VERIFY_H
#define WLF_CORE_LMS_VERIFY_H

#include "core/scheme.h"

extern const wlf_public_half wlf_lms_public;

#endif
