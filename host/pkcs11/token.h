/* The one slot, whose token is the agent. Each of its keys is two objects. */
#ifndef WLF_PKCS11_TOKEN_H
#define WLF_PKCS11_TOKEN_H

#include "host/pkcs11/agent.h"

enum { SLOT = 1, MAX_OBJECTS = 2 * MAX_KEYS };

typedef struct mechanism {
  CK_ULONG type, key_type;
  wlf_prehash prehash;
} mechanism;

enum { MECHANISMS = 8 };
extern const mechanism mechanisms[MECHANISMS];

CK_ULONG key_type_of(const agent_key *key);
bool suits(const mechanism *m, const agent_key *key);

/* The objects are numbered from 1, and a key's private one comes first. */
static inline bool is_private(CK_OBJECT_HANDLE object) { return object % 2 == 1; }

/* Copies an object's key, as the agent last gave it. A handle keeps its key until C_Finalize. */
bool token_key(CK_OBJECT_HANDLE object, agent_key *key);

/* Asks the agent for its keys and their counts. */
CK_RV token_refresh(void);

/* CKR_OK if the module is initialised, and has that slot. */
CK_RV check_slot(CK_SLOT_ID slot);

/* Text as PKCS #11 has it: padded with spaces, and with no terminator. */
void pad(char *field, size_t size, const char *text);
#define PAD(field, text) pad(field, sizeof(field), text)

/* The standard's convention for a list of `needed` items. CKR_OK with a `list` means: fill it. */
CK_RV offer(const void *list, CK_ULONG *count, size_t needed);

#endif
