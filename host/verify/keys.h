/* Public keys: raw, or a SubjectPublicKeyInfo, in any armour. */
#ifndef WLF_VERIFY_KEYS_H
#define WLF_VERIFY_KEYS_H

#include "host/verify/armour.h"
#include "winterleaf/slh_dsa.h"

enum { FINGERPRINT_DIGITS = 32 };

typedef struct trusted_key {
  wlf_public_key key;
  const char *pub;   /* the name of its file */
  bool assumed_xmss; /* neither that file nor --params named the scheme */
  bool is_prehashed; /* its OID allows only the pre-hash that RFC 9909 gives its set */
  wlf_slh_dsa_mode mode;
  char set[WLF_NAME_BYTES], fingerprint[FINGERPRINT_DIGITS + 1];
} trusted_key;

typedef struct keyring {
  trusted_key *keys; /* on the heap */
  size_t count, room;
  bool takes_bare; /* signatures are in the bare form of LMS */
} keyring;

/* Adds the keys of the file `pub`, whose content is as `unwrap` needs it. `params` may be NULL.
 * Returns NULL, or why the file is refused, and then the ring must not be used. */
const char *add_keys(keyring *ring, const char *pub, span content, const wlf_params *params);

/* Returns NULL, or why the key cannot verify in that mode. */
const char *set_mode(trusted_key *trusted, wlf_slh_dsa_mode asked);

#endif
