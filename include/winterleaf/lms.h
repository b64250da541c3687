/* What is particular to LMS and HSS (RFC 8554, RFC 9858, NIST SP 800-208). The calls of the other
 * headers make, sign and verify with their keys, as WLF_HSS.
 *
 * Keys and signatures are in HSS form. That of one level is the bare LMS form behind four bytes,
 * which are u32(1) in a key and u32(0) in a signature.
 *
 * A public key tells the number of levels and the top one's types, and each signature tells the
 * rest. So a decoded key of several levels has a partial set, such as LMS_SHA256_M32_H10_W4_L2. It
 * verifies any lower levels, its `h` is the top tree's alone, and it makes no private key. */
#ifndef WINTERLEAF_LMS_H
#define WINTERLEAF_LMS_H

#include "winterleaf/params.h"

WLF_API_BEGIN

enum { WLF_LMS_SETS = 80, WLF_LMS_I_BYTES = 16 };

/* Makes the set of 1 to 8 levels, given from the top. They must share one hash and output length,
 * as SP 800-208 asks of a signer. */
wlf_status wlf_lms_params_from_types(wlf_params *params, const wlf_lms_types *types, size_t levels);

/* Lists the sets of one level, for a position below WLF_LMS_SETS. */
wlf_status wlf_lms_params_standard(wlf_params *params, unsigned position);

typedef struct wlf_hss_level {
  wlf_lms_types types;
  uint8_t height;
  uint32_t q;     /* the leaf that signs */
  size_t at, end; /* of its LMS signature */
} wlf_hss_level;

/* What an HSS signature says of itself. */
typedef struct wlf_hss_outline {
  size_t levels;
  wlf_hss_level level[WLF_MAX_LEVELS]; /* from the top */
} wlf_hss_outline;

/* Checks a signature's types, leaves and length, and verifies nothing. */
wlf_status wlf_hss_outline_of(wlf_hss_outline *outline, const uint8_t *signature, size_t size);

WLF_API_END

#endif
