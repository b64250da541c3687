/* This needs no parser. A quotation mark within a string is escaped, and only a name is followed by
 * a colon, so "name": can occur nowhere but as that field. A key's object has no brace inside. */
#include "host/pkcs11/replies.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *value_of(const char *line, const char *name) {
  char pattern[32];
  int size = snprintf(pattern, sizeof pattern, "\"%s\":", name);
  const char *found = strstr(line, pattern);
  return found ? found + size + strspn(found + size, " ") : "";
}

bool reply_number(const char *line, const char *name, uint64_t *number) {
  const char *value = value_of(line, name);
  if (*value < '0' || *value > '9') return false;
  errno = 0;
  *number = strtoull(value, NULL, 10);
  return errno == 0;
}

bool reply_text(const char *line, const char *name, char *text, size_t room) {
  const char *value = value_of(line, name);
  if (*value++ != '"') return false;
  size_t size = 0;
  for (bool escaped = false; value[size] != '"' || escaped; size++) {
    if (value[size] < ' ' || value[size] > '~' || size + 1 == room) return false;
    escaped = !escaped && value[size] == '\\';
  }
  memcpy(text, value, size);
  text[size] = 0;
  return true;
}

static bool from_hex(const char *text, uint8_t *bytes, size_t size) {
  if (strlen(text) != 2 * size || strspn(text, "0123456789abcdef") != 2 * size) return false;
  for (size_t i = 0; i < size; i++) {
    bytes[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], 0}, NULL, 16);
  }
  return true;
}

const char *prehash_name(wlf_prehash prehash) {
  switch (prehash) {
    case WLF_PREHASH_SHA256: return "sha256";
    case WLF_PREHASH_SHA512: return "sha512";
    case WLF_PREHASH_SHAKE128: return "shake128";
    case WLF_PREHASH_SHAKE256: return "shake256";
    default: return NULL;
  }
}

static bool read_prehash(const char *object, wlf_prehash *prehash) {
  char text[16];
  *prehash = WLF_PURE;
  if (!*value_of(object, "prehash")) return true;
  if (!reply_text(object, "prehash", text, sizeof text)) return false;
  for (*prehash = WLF_PREHASH_SHA256; *prehash <= WLF_PREHASH_SHAKE256; ++*prehash) {
    if (prehash_name(*prehash) && strcmp(prehash_name(*prehash), text) == 0) return true;
  }
  return false;
}

static bool read_key(const char *object, agent_key *out) {
  char name[WLF_NAME_BYTES], hex[2 * MAX_RAW_BYTES + 1];
  wlf_params params;
  if (!reply_text(object, "params", name, sizeof name)) return false;
  if (wlf_params_from_name(&params, name) != WLF_OK || !wlf_signature_bytes(&params)) return false;
  size_t size = wlf_public_key_bytes(&params);
  if (!reply_text(object, "public_key", hex, sizeof hex) || !from_hex(hex, out->raw, size) ||
      !reply_text(object, "fingerprint", out->fingerprint, sizeof out->fingerprint) ||
      !from_hex(out->fingerprint, out->id, ID_BYTES) || !read_prehash(object, &out->only) ||
      wlf_public_key_decode(&out->key, params.scheme, out->raw, size) != WLF_OK) {
    return false;
  }
  const wlf_params *told = &out->key.params;
  if (told->oid != params.oid || told->d != params.d || told->log_w != params.log_w) return false;
  out->key.params = params;

  uint64_t allowed;
  out->is_counted = reply_number(object, "remaining", &out->remaining);
  if (out->is_counted && reply_number(object, "allowed", &allowed) && allowed < out->remaining) {
    out->remaining = allowed;
  }
  return true;
}

size_t reply_keys(char *line, agent_key keys[MAX_KEYS]) {
  size_t count = 0;
  char *object = strchr(line, '['), *end;
  while (object && count < MAX_KEYS && (end = strchr(object, '}'))) {
    *end = 0;
    count += read_key(object, &keys[count]);
    object = end + 1;
  }
  return count;
}
