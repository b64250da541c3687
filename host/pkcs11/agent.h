/* Requests to the agent that WINTERLEAF_AGENT names. Each has a connection of its own, so threads
 * and forked children share nothing. The cause of a failure goes to standard error. */
#ifndef WLF_PKCS11_AGENT_H
#define WLF_PKCS11_AGENT_H

#include "host/pkcs11/cryptoki.h"
#include "host/pkcs11/replies.h"

#define MAX_MESSAGE_BYTES ((uint64_t)1 << 36)

CK_RV agent_list_keys(agent_key keys[MAX_KEYS], size_t *count);

/* If the agent is lost, it asks again for some seconds under the same id, which gives no second
 * signature. The signature, of wlf_signature_bytes(), is yet to be verified. */
CK_RV agent_sign(const agent_key *key, const wlf_slh_dsa_mode *mode, bool deterministic,
                 const void *message, size_t size, uint8_t *signature);

/* Tells the user what a return value cannot, and returns that value. */
CK_RV complain(CK_RV value, const char *cause, const char *detail);

#endif
