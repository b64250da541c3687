#include "host/pkcs11/sessions.h"

#include <stdlib.h>

#include "host/pkcs11/state.h"

static session *find(module_state *state, CK_SESSION_HANDLE handle) {
  session *s = state->sessions;
  while (s && s->handle != handle) s = s->next;
  return s;
}

CK_RV session_take(CK_SESSION_HANDLE handle, session **taken) {
  module_state *state = state_lock();
  session *s;
  while ((s = find(state, handle)) && s->is_taken) state_wait();
  CK_RV value = !state->is_initialised ? CKR_CRYPTOKI_NOT_INITIALIZED
                : s                    ? CKR_OK
                                       : CKR_SESSION_HANDLE_INVALID;
  if (value == CKR_OK) s->is_taken = true;
  state_unlock();
  *taken = s;
  return value;
}

CK_RV session_return(session *s, CK_RV value) {
  state_lock();
  s->is_taken = false;
  state_unlock();
  return value;
}

/* Closes one session, or with the handle 0 all of them. Returns whether there was any. */
static bool close_sessions(module_state *state, CK_SESSION_HANDLE handle) {
  bool found = false;
  for (session **link = &state->sessions, *s; (s = *link);) {
    if (handle && s->handle != handle) {
      link = &s->next;
    } else if (s->is_taken) {
      state_wait();
      link = &state->sessions;
    } else {
      *link = s->next, found = true;
      operation_end(&s->signing), operation_end(&s->verifying), free(s);
    }
  }
  return found;
}

CK_RV C_Initialize(CK_C_INITIALIZE_ARGS *arguments) {
  if (arguments && arguments->pReserved) return CKR_ARGUMENTS_BAD;
  if (arguments && arguments->LockMutex && !(arguments->flags & CKF_OS_LOCKING_OK)) {
    return CKR_CANT_LOCK;
  }
  module_state *state = state_lock();
  bool was_initialised = state->is_initialised;
  state->is_initialised = true;
  state_unlock();
  return was_initialised ? CKR_CRYPTOKI_ALREADY_INITIALIZED : CKR_OK;
}

CK_RV C_Finalize(void *reserved) {
  if (reserved) return CKR_ARGUMENTS_BAD;
  module_state *state = state_lock();
  bool was_initialised = state->is_initialised;
  state->is_initialised = state->has_token = false;
  close_sessions(state, 0);
  state->key_count = 0;
  state_unlock();
  return was_initialised ? CKR_OK : CKR_CRYPTOKI_NOT_INITIALIZED;
}

CK_RV C_OpenSession(CK_SLOT_ID slot, CK_FLAGS flags, void *application, void (*notify)(void),
                    CK_SESSION_HANDLE *handle) {
  static CK_SESSION_HANDLE last; /* a child's handles too differ from all that it inherits */
  (void)application, (void)notify;
  CK_RV value = check_slot(slot);
  if (value != CKR_OK || !handle) return value ? value : CKR_ARGUMENTS_BAD;
  if (!(flags & CKF_SERIAL_SESSION)) return CKR_SESSION_PARALLEL_NOT_SUPPORTED;
  if (token_refresh() != CKR_OK) return CKR_TOKEN_NOT_PRESENT;
  session *s = calloc(1, sizeof *s);
  if (!s) return CKR_HOST_MEMORY;
  module_state *state = state_lock();
  s->next = state->sessions, s->handle = *handle = ++last, s->flags = flags;
  state->sessions = s;
  state_unlock();
  return CKR_OK;
}

CK_RV C_CloseSession(CK_SESSION_HANDLE handle) {
  CK_RV value = check_slot(SLOT);
  if (value != CKR_OK || !handle) return value ? value : CKR_SESSION_HANDLE_INVALID;
  bool found = close_sessions(state_lock(), handle);
  state_unlock();
  return found ? CKR_OK : CKR_SESSION_HANDLE_INVALID;
}

CK_RV C_CloseAllSessions(CK_SLOT_ID slot) {
  CK_RV value = check_slot(slot);
  if (value != CKR_OK) return value;
  close_sessions(state_lock(), 0);
  state_unlock();
  return CKR_OK;
}

CK_RV C_GetSessionInfo(CK_SESSION_HANDLE handle, CK_SESSION_INFO *info) {
  session *s;
  CK_RV value = info ? session_take(handle, &s) : CKR_ARGUMENTS_BAD;
  if (value != CKR_OK) return value;
  CK_ULONG kind = s->flags & CKF_RW_SESSION ? CKS_RW_PUBLIC_SESSION : CKS_RO_PUBLIC_SESSION;
  *info = (CK_SESSION_INFO){SLOT, kind, s->flags, 0};
  return session_return(s, CKR_OK);
}

CK_RV C_SessionCancel(CK_SESSION_HANDLE handle, CK_FLAGS flags) {
  session *s;
  CK_RV value = session_take(handle, &s);
  if (value != CKR_OK) return value;
  if (flags & CKF_SIGN) operation_end(&s->signing);
  if (flags & CKF_VERIFY) operation_end(&s->verifying);
  if (flags & CKF_FIND_OBJECTS) s->search.is_active = false;
  return session_return(s, CKR_OK);
}

/* The agent decides who may sign, so the token has no PIN. Clients that always log in may do so. */
CK_RV C_Login(CK_SESSION_HANDLE handle, CK_ULONG user, CK_BYTE *pin, CK_ULONG pin_size) {
  (void)user, (void)pin, (void)pin_size;
  return C_Logout(handle);
}

CK_RV C_Logout(CK_SESSION_HANDLE handle) { return C_SessionCancel(handle, 0); }
