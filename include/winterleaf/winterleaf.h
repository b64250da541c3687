/* Winterleaf: XMSS and XMSS^MT (RFC 8391) and LMS and HSS (RFC 8554), as in NIST SP 800-208, and
 * SLH-DSA (FIPS 205).
 *
 * The caller owns every buffer. Calls on different objects may run on different threads, and
 * parameter sets, keys and engines may be shared between threads. */
#ifndef WINTERLEAF_H
#define WINTERLEAF_H

/* Each needs only those above it. */
/* clang-format off */
#include "winterleaf/base.h"
#include "winterleaf/params.h"
#include "winterleaf/lms.h"
#include "winterleaf/fixed.h"
#include "winterleaf/engine.h"
#include "winterleaf/key.h"
#include "winterleaf/verdict.h"
#include "winterleaf/verify.h"
#include "winterleaf/digest.h"
#include "winterleaf/sign.h"
#include "winterleaf/cache.h"
#include "winterleaf/slh_dsa.h"
#include "winterleaf/traversal.h"
#include "winterleaf/host.h"
#include "winterleaf/mmio.h"
/* clang-format on */

#endif
