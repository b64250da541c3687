/* Public and private keys. A private key holds no index: see wlf_reserve in sign.h. */
#ifndef WINTERLEAF_KEY_H
#define WINTERLEAF_KEY_H

#include "winterleaf/fixed.h"

WLF_API_BEGIN

typedef struct wlf_public_key {
  wlf_params params;
  uint8_t root[WLF_VALUE_BYTES];
  uint8_t pub_seed[WLF_VALUE_BYTES]; /* in HSS, the top tree's I and then zeroes */
} wlf_public_key;

/* How the WOTS+ secrets come from SK_SEED. The same seeds give a different key with each. */
typedef enum wlf_derivation {
  WLF_SP800_208 = 0, /* for every new key, and all of HSS and SLH-DSA */
  WLF_LEGACY = 1     /* for XMSS keys from Botan 2 and Bouncy Castle */
} wlf_derivation;

typedef struct wlf_private_key {
  wlf_public_key pub;
  wlf_derivation derivation;
  uint8_t sk_seed[WLF_MAX_N];
  uint8_t sk_prf[WLF_MAX_N];
} wlf_private_key;

/* Reads OID || root || PUB_SEED, HSS's L || types || I || root, or SLH-DSA's PK.seed || PK.root.
 * After an error, the key verifies nothing. */
wlf_status wlf_public_key_decode(wlf_public_key *key, wlf_scheme scheme, const uint8_t *bytes,
                                 size_t size);

/* Writes the same. `size` is wlf_public_key_bytes(). */
wlf_status wlf_public_key_encode(const wlf_public_key *key, uint8_t *bytes, size_t size);

/* Starts a key from wlf_seed_bytes() random bytes: SK_SEED || SK_PRF || PUB_SEED, or HSS's
 * I || SEED. Then fill key->pub.root: wlf_keygen computes it for a new key. Clear the key with
 * wlf_wipe after use. */
wlf_status wlf_private_key_init(wlf_private_key *key, const wlf_params *params,
                                wlf_derivation derivation, const uint8_t *seeds, size_t size);

WLF_API_END

#endif
