#include "host/pkcs11/agent.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>

#include "host/pkcs11/connection.h"

enum { VERSION = 1, RETRIES = 9, FIRST_PAUSE_MS = 20 }; /* the pauses double, to 10 s in all */

typedef struct exchange {
  const char *request;
  const void *body;
  size_t body_size;
  char line[MAX_LINE_BYTES];
  uint8_t *result;
  size_t result_size;
} exchange;

CK_RV complain(CK_RV value, const char *cause, const char *detail) {
  fprintf(stderr, "winterleaf: %s%s%s\n", cause, *detail ? ": " : "", detail);
  return value;
}

static CK_RV refusal(const char *line, const char *code) {
  char message[2048];
  CK_RV value = strcmp(code, "key_exhausted") == 0   ? CKR_KEY_EXHAUSTED
                : strcmp(code, "limit_reached") == 0 ? CKR_FUNCTION_REJECTED
                : strcmp(code, "wrong_key") == 0     ? CKR_KEY_HANDLE_INVALID
                                                     : CKR_DEVICE_ERROR;
  bool has_message = reply_text(line, "message", message, sizeof message);
  return complain(value, "the agent refused", has_message ? message : code);
}

/* An agent that refuses early hangs up, so its reply is read even if sending has failed. */
static CK_RV converse(connection *c, exchange *e) {
  if (connection_send(c, e->request, strlen(e->request))) connection_send(c, e->body, e->body_size);
  if (!fgets(e->line, sizeof e->line, c->in) || feof(c->in) || ferror(c->in)) {
    return CKR_DEVICE_REMOVED;
  }
  char code[64];
  uint64_t version, size = 0;
  if (reply_text(e->line, "error", code, sizeof code)) return refusal(e->line, code);
  reply_number(e->line, "size", &size);
  if (!strchr(e->line, '\n') || !reply_number(e->line, "version", &version) || version != VERSION ||
      size != e->result_size) {
    return complain(CKR_DEVICE_ERROR, "what answered is no agent of this release", "");
  }
  return !size || fread(e->result, e->result_size, 1, c->in) ? CKR_OK : CKR_DEVICE_REMOVED;
}

static CK_RV ask(exchange *e, unsigned retries) {
  const char *where = getenv("WINTERLEAF_AGENT");
  if (!where || !*where) return complain(CKR_DEVICE_REMOVED, "WINTERLEAF_AGENT is not set", "");
  for (long pause = FIRST_PAUSE_MS;; pause *= 2) {
    connection c;
    CK_RV value = connection_open(&c, where) ? converse(&c, e) : CKR_DEVICE_REMOVED;
    connection_close(&c);
    if (value != CKR_DEVICE_REMOVED) return value;
    if (!retries--) return complain(value, "no agent answers at", where);
    nanosleep(&(struct timespec){pause / 1000, pause % 1000 * 1000000}, NULL);
  }
}

CK_RV agent_list_keys(agent_key keys[MAX_KEYS], size_t *count) {
  exchange *e = calloc(1, sizeof *e);
  if (!e) return CKR_HOST_MEMORY;
  e->request = "{\"version\": 1, \"op\": \"keys\"}\n";
  CK_RV value = ask(e, 0);
  *count = value == CKR_OK ? reply_keys(e->line, keys) : 0;
  free(e);
  return value;
}

static char *hex(char *text, const void *bytes, size_t size) {
  *text = 0;
  for (size_t i = 0; i < size; i++) snprintf(text + 2 * i, 3, "%02x", ((const uint8_t *)bytes)[i]);
  return text;
}

CK_RV agent_sign(const agent_key *key, const wlf_slh_dsa_mode *mode, bool deterministic,
                 const void *message, size_t size, uint8_t *signature) {
  uint8_t id[ID_BYTES];
  if (getentropy(id, sizeof id) != 0) return complain(CKR_FUNCTION_FAILED, strerror(errno), "");
  char request[1024], id_text[2 * ID_BYTES + 1], context[2 * WLF_MAX_CONTEXT_BYTES + 1];
  char prehash[16] = "null", warning[1024];
  if (mode->prehash) snprintf(prehash, sizeof prehash, "\"%s\"", prehash_name(mode->prehash));
  snprintf(
      request, sizeof request,
      "{\"version\": 1, \"op\": \"sign\", \"key\": \"%s\", \"id\": \"%s\", \"size\": %zu, "
      "\"name\": \"(PKCS #11)\", \"context\": \"%s\", \"prehash\": %s, \"deterministic\": %s}\n",
      key->fingerprint, hex(id_text, id, sizeof id), size,
      hex(context, mode->context, mode->context_size), prehash, deterministic ? "true" : "false");

  exchange *e = calloc(1, sizeof *e);
  if (!e) return CKR_HOST_MEMORY;
  e->request = request, e->body = message, e->body_size = size;
  e->result = signature, e->result_size = wlf_signature_bytes(&key->key.params);
  CK_RV value = ask(e, RETRIES);
  if (value == CKR_OK && reply_text(e->line, "warning", warning, sizeof warning)) {
    complain(CKR_OK, "the agent says", warning);
  }
  free(e);
  return value;
}
