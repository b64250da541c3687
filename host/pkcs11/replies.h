/* Reads the lines of JSON that an agent sends. docs/agent.md has its protocol. */
#ifndef WLF_PKCS11_REPLIES_H
#define WLF_PKCS11_REPLIES_H

#include "winterleaf/slh_dsa.h"

enum {
  MAX_LINE_BYTES = 1 << 16,
  MAX_KEYS = 256, /* more than fit in a line */
  MAX_RAW_BYTES = 4 + 2 * WLF_MAX_N,
  ID_BYTES = 16
};

typedef struct agent_key {
  wlf_public_key key; /* with all the levels of HSS */
  wlf_prehash only;   /* the pre-hash that its OID demands, or WLF_PURE for no demand */
  char fingerprint[2 * ID_BYTES + 1];
  uint8_t id[ID_BYTES], raw[MAX_RAW_BYTES];
  bool is_counted;
  uint64_t remaining; /* to this client */
} agent_key;

/* Each returns false if the line lacks the field, or its value has another type or doesn't fit. A
 * text keeps its escapes. */
bool reply_number(const char *line, const char *name, uint64_t *number);
bool reply_text(const char *line, const char *name, char *text, size_t room);

/* Reads the reply to `keys`, and overwrites it. It leaves out a key that it cannot read. */
size_t reply_keys(char *line, agent_key keys[MAX_KEYS]);

/* As the protocol has it, or NULL for WLF_PURE. */
const char *prehash_name(wlf_prehash prehash);

#endif
