/* Parameter sets of any scheme. lms.h has more ways to make those of LMS. */
#ifndef WINTERLEAF_PARAMS_H
#define WINTERLEAF_PARAMS_H

#include "winterleaf/base.h"

WLF_API_BEGIN

enum {
  WLF_MAX_N = 64,
  WLF_MAX_HEIGHT = 60,      /* of all layers of XMSS^MT together */
  WLF_MAX_TREE_HEIGHT = 24, /* of one of them */
  WLF_STANDARD_SETS = 77,   /* of XMSS and XMSS^MT */
  WLF_MAX_LEVELS = 8,       /* of HSS */
  WLF_NAME_BYTES = 72       /* holds any name with its terminator */
};

/* How a raw key is read, which it does not tell itself. LMS is HSS with one level. SLH-DSA's keys
 * do not even tell their set, so each set counts here, by the last number of its OID. */
typedef enum wlf_scheme {
  WLF_XMSS = 0,
  WLF_XMSSMT = 1,
  WLF_HSS = 2,
  WLF_SLH_DSA_SHA2_128S = 20,
  WLF_SLH_DSA_SHA2_128F,
  WLF_SLH_DSA_SHA2_192S,
  WLF_SLH_DSA_SHA2_192F,
  WLF_SLH_DSA_SHA2_256S,
  WLF_SLH_DSA_SHA2_256F,
  WLF_SLH_DSA_SHAKE_128S,
  WLF_SLH_DSA_SHAKE_128F,
  WLF_SLH_DSA_SHAKE_192S,
  WLF_SLH_DSA_SHAKE_192F,
  WLF_SLH_DSA_SHAKE_256S,
  WLF_SLH_DSA_SHAKE_256F
} wlf_scheme;

typedef enum wlf_hash_id {
  WLF_SHA256,
  WLF_SHA512,
  WLF_SHAKE128,
  WLF_SHAKE256,
  WLF_KECCAK400 /* the mote's sponge, which is no standard: see docs/mote.md */
} wlf_hash_id;

/* A scheme with a hash and an output length, spelt and ordered as its standard has them. */
typedef enum wlf_family {
  WLF_SHA2_256, /* XMSS's come first */
  WLF_SHA2_512,
  WLF_SHAKE_256, /* SHAKE128 */
  WLF_SHAKE_512, /* SHAKE256 */
  WLF_SHA2_192,
  WLF_SHAKE256_256,
  WLF_SHAKE256_192,
  WLF_KECCAK400_256, /* experimental: none of its sets is standard */
  WLF_LMS_SHA256_M32,
  WLF_LMS_SHA256_M24,
  WLF_LMS_SHAKE_M32, /* SHAKE256 */
  WLF_LMS_SHAKE_M24,
  WLF_SLH_DSA_SHA2_128,
  WLF_SLH_DSA_SHA2_192, /* SHA-512, but SHA-256 for F and the PRF */
  WLF_SLH_DSA_SHA2_256,
  WLF_SLH_DSA_SHAKE_128, /* SHAKE256 */
  WLF_SLH_DSA_SHAKE_192,
  WLF_SLH_DSA_SHAKE_256
} wlf_family;

/* The typecodes of an LMS tree and of its one-time keys (RFC 8554 and RFC 9858). */
typedef struct wlf_lms_types {
  uint8_t lms, lmots;
} wlf_lms_types;

/* SLH-DSA's few-time signature has k trees of height a. */
typedef struct wlf_fors {
  uint8_t a, k;
} wlf_fors;

/* Read any member. Only the library's calls may fill them. Where the layers differ, as in HSS they
 * may, a member that describes one layer is the top one's. */
typedef struct wlf_params {
  wlf_scheme scheme;
  wlf_family family;
  wlf_hash_id hash;
  uint32_t oid; /* in HSS, the top tree's typecode; in SLH-DSA, the same as `scheme` */
  bool standard;
  uint8_t n;           /* bytes in a hash value */
  uint8_t padding;     /* bytes in the prefix that tells F, H and the PRFs apart */
  uint8_t h;           /* a key with a state gives 2^h signatures */
  uint8_t d;           /* layers */
  uint8_t tree_height; /* h / d */
  uint8_t log_w;
  uint8_t index_bytes;
  uint16_t len1; /* chains that carry the digest */
  uint16_t len;  /* those and the checksum's */

  union {
    /* HSS's levels, from the top, and then zeroes. A public key tells only the first: see lms.h. */
    wlf_lms_types types[WLF_MAX_LEVELS];
    wlf_fors fors;
  };
} wlf_params;

/* Makes a set whose d layers are alike, and h high in all. w is the length of a chain: a power of
 * two from 2 to 256, so LMS's W4 is 16 here. With a family of XMSS's it makes XMSS if d is 1, else
 * XMSS^MT, and a set that no standard lists gets an OID from RFC 8391's private range. A 16-bit CPU
 * has no set whose signature is larger than an object can be. SLH-DSA has only its twelve. */
wlf_status wlf_params_make(wlf_params *params, wlf_family family, unsigned h, unsigned d,
                           unsigned w);

/* For XMSS and XMSS^MT, which number their OIDs separately. */
wlf_status wlf_params_from_oid(wlf_params *params, wlf_scheme scheme, uint32_t oid);

/* Reads "XMSS-SHA2_10_256" or "XMSSMT-SHA2_20/2_256", in any letter case. A non-standard set must
 * spell out its w, as in "XMSS-SHA2_4_256_w16", so that a typing error does not select one. The
 * mote's two need not: "XMSS-KECCAK400_10_256" and "XMSS-KECCAK400_16_256".
 *
 * It also reads "LMS_SHA256_M32_H10_W4", where each further "_H5_W8" adds a lower level, and
 * "SLH-DSA-SHA2-128s". */
wlf_status wlf_params_from_name(wlf_params *params, const char *name);

/* Lists the standard sets of XMSS and XMSS^MT, for a position below WLF_STANDARD_SETS. */
wlf_status wlf_params_standard(wlf_params *params, unsigned position);

void wlf_params_name(const wlf_params *params, char name[WLF_NAME_BYTES]);

size_t wlf_public_key_bytes(const wlf_params *params);
size_t wlf_signature_bytes(const wlf_params *params); /* 0 if its lower levels are not known */
size_t wlf_seed_bytes(const wlf_params *params);      /* what wlf_private_key_init takes */

WLF_API_END

#endif
