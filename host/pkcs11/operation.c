#include "host/pkcs11/operation.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "winterleaf/host.h"

static CK_RV take_parameter(operation *o, const CK_MECHANISM *chosen) {
  const CK_SIGN_ADDITIONAL_CONTEXT *given = chosen->pParameter;
  if (!chosen->ulParameterLen) return CKR_OK;
  if (key_type_of(&o->key) != CKK_SLH_DSA || !given || chosen->ulParameterLen != sizeof *given ||
      given->hedgeVariant > CKH_DETERMINISTIC_REQUIRED || given->ulContextLen > sizeof o->context ||
      (given->ulContextLen && !given->pContext)) {
    return CKR_MECHANISM_PARAM_INVALID;
  }
  o->is_deterministic = given->hedgeVariant == CKH_DETERMINISTIC_REQUIRED;
  o->context_size = given->ulContextLen;
  if (o->context_size) memcpy(o->context, given->pContext, o->context_size);
  return CKR_OK;
}

CK_RV operation_begin(operation *o, const CK_MECHANISM *chosen, CK_OBJECT_HANDLE key, bool signs) {
  if (chosen && o->is_active) return CKR_OPERATION_ACTIVE;
  operation_end(o);
  if (!chosen) return CKR_OK;
  if (!token_key(key, &o->key)) return CKR_KEY_HANDLE_INVALID;
  if (is_private(key) != signs) return CKR_KEY_FUNCTION_NOT_PERMITTED;
  const mechanism *m = mechanisms;
  while (m->type != chosen->mechanism) {
    if (++m == mechanisms + MECHANISMS) return CKR_MECHANISM_INVALID;
  }
  if (!suits(m, &o->key)) return CKR_KEY_TYPE_INCONSISTENT;
  o->prehash = m->prehash;
  CK_RV value = take_parameter(o, chosen);
  o->is_active = value == CKR_OK;
  return value;
}

static CK_RV cannot_keep(void) {
  return complain(CKR_HOST_MEMORY, "cannot keep the message in TMPDIR", strerror(errno));
}

CK_RV operation_add(operation *o, const void *part, size_t size) {
  if (size > MAX_MESSAGE_BYTES - o->size || size > SIZE_MAX - o->size) return CKR_DATA_LEN_RANGE;
  if (!o->has_parts) {
    char path[PATH_MAX];
    const char *folder = getenv("TMPDIR");
    snprintf(path, sizeof path, "%s/winterleaf-XXXXXX", folder && *folder ? folder : "/tmp");
    if ((o->parts = mkostemp(path, O_CLOEXEC)) < 0) return cannot_keep();
    unlink(path);
    o->has_parts = true;
  }
  for (size_t done = 0; done < size;) {
    ssize_t written = write(o->parts, (const char *)part + done, size - done);
    if (written < 0 && errno != EINTR) return cannot_keep();
    if (written > 0) done += (size_t)written;
  }
  o->size += size;
  return CKR_OK;
}

void operation_end(operation *o) {
  if (o->has_parts) close(o->parts);
  free(o->signature);
  *o = (operation){0};
}

typedef struct message {
  const void *data;
  size_t size;
} message;

static CK_RV open_message(const operation *o, message *m) {
  if (!o->size) return (uint64_t)m->size > MAX_MESSAGE_BYTES ? CKR_DATA_LEN_RANGE : CKR_OK;
  m->size = (size_t)o->size;
  m->data = mmap(NULL, m->size, PROT_READ, MAP_PRIVATE, o->parts, 0);
  return m->data == MAP_FAILED ? cannot_keep() : CKR_OK;
}

static void close_message(const operation *o, message m) {
  if (o->size) munmap((void *)m.data, m.size);
}

static wlf_slh_dsa_mode mode_of(const operation *o) {
  return (wlf_slh_dsa_mode){o->context, o->context_size, o->prehash};
}

static bool is_valid(const operation *o, message m, const uint8_t *signature, size_t size) {
  const wlf_public_key *key = &o->key.key;
  const wlf_engine *engine = wlf_engine_best(&key->params);
  const wlf_slh_dsa_mode mode = mode_of(o);
  wlf_verifier verifier;
  if (key_type_of(&o->key) == CKK_SLH_DSA) {
    wlf_slh_dsa_verify_begin(&verifier, engine, key, &mode, signature, size);
  } else {
    wlf_verify_begin(&verifier, engine, key, signature, size);
  }
  wlf_verify_update(&verifier, m.data, m.size);
  return wlf_verify_finish(&verifier) == WLF_VALID;
}

CK_RV operation_sign(const operation *o, const void *data, size_t size, uint8_t *signature) {
  message m = {data, size};
  CK_RV value = open_message(o, &m);
  if (value != CKR_OK) return value;
  const wlf_slh_dsa_mode mode = mode_of(o);
  size_t signature_size = wlf_signature_bytes(&o->key.key.params);
  value = agent_sign(&o->key, &mode, o->is_deterministic, m.data, m.size, signature);
  if (value == CKR_OK && !is_valid(o, m, signature, signature_size)) {
    value = complain(CKR_DEVICE_ERROR, "the agent's signature did not verify, and is withheld", "");
  }
  if (value != CKR_OK) memset(signature, 0, signature_size);
  close_message(o, m);
  return value;
}

CK_RV operation_verify(const operation *o, const void *data, size_t size, const uint8_t *signature,
                       size_t signature_size) {
  if (signature_size != wlf_signature_bytes(&o->key.key.params)) return CKR_SIGNATURE_LEN_RANGE;
  message m = {data, size};
  CK_RV value = open_message(o, &m);
  if (value != CKR_OK) return value;
  value = is_valid(o, m, signature, signature_size) ? CKR_OK : CKR_SIGNATURE_INVALID;
  close_message(o, m);
  return value;
}
