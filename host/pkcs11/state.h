/* All that the module keeps, under one lock. No call holds that while it hashes or waits. */
#ifndef WLF_PKCS11_STATE_H
#define WLF_PKCS11_STATE_H

#include "host/pkcs11/replies.h"

typedef struct module_state {
  bool is_initialised, has_token;
  struct session *sessions;
  size_t key_count;
  agent_key keys[MAX_KEYS];
  bool is_offered[MAX_KEYS];
} module_state;

module_state *state_lock(void);
void state_unlock(void);

/* With the lock held, waits until another thread has called state_unlock. */
void state_wait(void);

#endif
