/* Sessions. One thread at a time has each, and any other waits its turn. */
#ifndef WLF_PKCS11_SESSIONS_H
#define WLF_PKCS11_SESSIONS_H

#include "host/pkcs11/operation.h"

typedef struct search {
  bool is_active;
  size_t next, count;
  uint16_t objects[MAX_OBJECTS];
} search;

typedef struct session {
  struct session *next;
  CK_SESSION_HANDLE handle;
  CK_FLAGS flags;
  bool is_taken;
  search search;
  operation signing, verifying;
} session;

/* After CKR_OK, the session is the caller's until session_return, which passes `value` on. */
CK_RV session_take(CK_SESSION_HANDLE handle, session **taken);
CK_RV session_return(session *s, CK_RV value);

#endif
