/* Verifying HSS signatures whose own bytes tell their levels' types (RFC 8554, section 6.3). */
#ifndef WLF_CORE_LMS_LEVELS_H
#define WLF_CORE_LMS_LEVELS_H

#include "core/scheme.h"

/* The members verify_begin and verify_finish of scheme.h. An index that 64 bits cannot hold counts
 * as 2^64 - 1. */
void wlf_hss_verify_begin(wlf_context *ctx, wlf_verifier *verifier);
void wlf_hss_verify_finish(wlf_context *ctx, wlf_verifier *verifier, uint8_t *root);

#endif
