/* Signing or verifying, from its first call to its last. */
#ifndef WLF_PKCS11_OPERATION_H
#define WLF_PKCS11_OPERATION_H

#include "host/pkcs11/token.h"

/* All zeroes is one that is not active. */
typedef struct operation {
  bool is_active, is_deterministic, has_parts;
  agent_key key;
  wlf_prehash prehash;
  uint8_t context[WLF_MAX_CONTEXT_BYTES];
  size_t context_size;

  int parts; /* an unnamed file, since the agent must be told a message's size first */
  uint64_t size;
  uint8_t *signature; /* from C_VerifySignatureInit */
  size_t signature_size;
} operation;

/* No `chosen` mechanism cancels it. */
CK_RV operation_begin(operation *o, const CK_MECHANISM *chosen, CK_OBJECT_HANDLE key, bool signs);
CK_RV operation_add(operation *o, const void *part, size_t size);
void operation_end(operation *o);

/* Each takes the message in `data`, or else the parts that were added. */
CK_RV operation_sign(const operation *o, const void *data, size_t size, uint8_t *signature);
CK_RV operation_verify(const operation *o, const void *data, size_t size, const uint8_t *signature,
                       size_t signature_size);

#endif
