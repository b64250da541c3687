/* Binding a parameter set and an engine at compile time, for a ROM or a small device.
 *
 * Define the same macros for the library and for all code that includes its headers: files
 * that differ in them do not link (see linkage.h).
 *
 *   WLF_FIXED_FAMILY, WLF_FIXED_H   the only set that the build serves, as in WLF_SHA2_256 and 10.
 *   WLF_FIXED_D, WLF_FIXED_LOG_W    by default 1 and 4. Buffers shrink to fit the set, and any
 *                                   other set gets WLF_ERR_PARAMS. LMS's W is WLF_FIXED_LOG_W.
 *                                   For HSS of several levels, only the family and the number of
 *                                   levels are fixed, since a public key tells no more of them.
 *                                   SLH-DSA takes the h and d of FIPS 205, table 2.
 *   WLF_FIXED_ENGINE                "engines/portable/fixed.h" or "engines/mmio/fixed.h". Every
 *                                   call then goes straight to that engine. */
#ifndef WINTERLEAF_FIXED_H
#define WINTERLEAF_FIXED_H

#include "winterleaf/params.h"

/* A new family goes last, since its number is part of its sets' OIDs. */
#define WLF_FAMILIES (WLF_SLH_DSA_SHAKE_256 + 1)

/* A family's facts, as constant expressions. */
#define WLF_FAMILY_IS_LMS(f) ((f) >= WLF_LMS_SHA256_M32 && (f) <= WLF_LMS_SHAKE_M24)
#define WLF_FAMILY_IS_SLH_DSA(f) ((f) >= WLF_SLH_DSA_SHA2_128 && (f) <= WLF_SLH_DSA_SHAKE_256)
#define WLF_FAMILY_HASHES(f) ((f) == WLF_SLH_DSA_SHA2_192 || (f) == WLF_SLH_DSA_SHA2_256 ? 2 : 1)
#define WLF_FAMILY_HASH(f)                                                  \
  ((f) == WLF_SHA2_256 || (f) == WLF_SHA2_192               ? WLF_SHA256    \
   : (f) == WLF_LMS_SHA256_M32 || (f) == WLF_LMS_SHA256_M24 ? WLF_SHA256    \
   : (f) == WLF_SLH_DSA_SHA2_128                            ? WLF_SHA256    \
   : (f) == WLF_SHA2_512 || WLF_FAMILY_HASHES(f) == 2       ? WLF_SHA512    \
   : (f) == WLF_SHAKE_256                                   ? WLF_SHAKE128  \
   : (f) == WLF_KECCAK400_256                               ? WLF_KECCAK400 \
                                                            : WLF_SHAKE256)
#define WLF_FAMILY_N(f)                                               \
  ((f) == WLF_SHA2_512 || (f) == WLF_SHAKE_512                   ? 64 \
   : (f) == WLF_SHA2_192 || (f) == WLF_SHAKE256_192              ? 24 \
   : (f) == WLF_LMS_SHA256_M24 || (f) == WLF_LMS_SHAKE_M24       ? 24 \
   : (f) == WLF_SLH_DSA_SHA2_192 || (f) == WLF_SLH_DSA_SHAKE_192 ? 24 \
   : (f) == WLF_SLH_DSA_SHA2_128 || (f) == WLF_SLH_DSA_SHAKE_128 ? 16 \
                                                                 : 32)
#define WLF_HASH_STATE_BYTES(hash) \
  ((hash) == WLF_SHA256 ? 32 : (hash) == WLF_SHA512 ? 64 : (hash) == WLF_KECCAK400 ? 50 : 200)
#define WLF_HASH_BLOCK_BYTES(hash) \
  ((hash) == WLF_SHA256      ? 64  \
   : (hash) == WLF_SHA512    ? 128 \
   : (hash) == WLF_SHAKE128  ? 168 \
   : (hash) == WLF_KECCAK400 ? 16  \
                             : 136)

#define WLF_LOG2(x) ((unsigned)(__builtin_clzl(1) - __builtin_clzl(x)))
#define WLF_LEN1(family, log_w) ((8u * WLF_FAMILY_N(family) + (log_w) - 1) / (log_w))
#define WLF_LEN(family, log_w)                                                                     \
  (WLF_LEN1(family, log_w) + WLF_LOG2(WLF_LEN1(family, log_w) * ((1u << (log_w)) - 1)) / (log_w) + \
   1)

/* The a and k of an SLH-DSA set, by its n and by whether it is a fast one (FIPS 205, table 2). */
#define WLF_FORS_A(n, fast) ((n) == 16 ? ((fast) ? 6 : 12) : !(fast) ? 14 : (n) == 24 ? 8 : 9)
#define WLF_FORS_K(n, fast) ((n) == 32 ? ((fast) ? 35 : 22) : (fast) ? 33 : (n) == 16 ? 14 : 17)
#define WLF_FORS_BYTES(n, fast) ((1u + WLF_FORS_A(n, fast)) * WLF_FORS_K(n, fast) * (n))

/* wlf_public_key_bytes and wlf_signature_bytes, as constants, for layers that are alike. */
#define WLF_PUBLIC_KEY_BYTES(family) \
  (WLF_FAMILY_IS_LMS(family)         \
       ? 28u + WLF_FAMILY_N(family)  \
       : (WLF_FAMILY_IS_SLH_DSA(family) ? 0u : 4u) + 2u * WLF_FAMILY_N(family))
#define WLF_SIGNATURE_BYTES(family, h, d, log_w)                                           \
  ((UINT32_C(1) + (d) * WLF_LEN(family, log_w) + (h)) * WLF_FAMILY_N(family) +             \
   (WLF_FAMILY_IS_LMS(family)       ? 16u + ((d) - 1u) * (36u + 2u * WLF_FAMILY_N(family)) \
    : WLF_FAMILY_IS_SLH_DSA(family) ? WLF_FORS_BYTES(WLF_FAMILY_N(family), (d) > 8)        \
    : (d) == 1                      ? 4u                                                   \
                                    : ((h) + 7u) / 8))

#ifdef WLF_FIXED_FAMILY

enum {
  WLF_VALUE_BYTES = WLF_FAMILY_N(WLF_FIXED_FAMILY),
  WLF_HASHES = WLF_FAMILY_HASHES(WLF_FIXED_FAMILY),
  WLF_STATE_BYTES = WLF_HASH_STATE_BYTES(WLF_FAMILY_HASH(WLF_FIXED_FAMILY)),
  WLF_BLOCK_BYTES = WLF_HASH_BLOCK_BYTES(WLF_FAMILY_HASH(WLF_FIXED_FAMILY))
};

#else

WLF_API_BEGIN
enum { WLF_VALUE_BYTES = 64, WLF_HASHES = 2, WLF_STATE_BYTES = 200, WLF_BLOCK_BYTES = 168 };
WLF_API_END

#endif

#endif
