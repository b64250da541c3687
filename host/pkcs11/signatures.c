/* The calls that sign and verify: which may follow which, and which end an operation. */
#include <stdlib.h>
#include <string.h>

#include "host/pkcs11/sessions.h"

/* Part of a message, or all of it. */
typedef struct data {
  enum { PART, WHOLE, AFTER_PARTS } kind;
  const CK_BYTE *bytes;
  CK_ULONG size;
} data;

static CK_RV check(const operation *o, data d) {
  if (!o->is_active) return CKR_OPERATION_NOT_INITIALIZED;
  if (d.size && !d.bytes) return CKR_ARGUMENTS_BAD;
  return d.kind == WHOLE && o->has_parts ? CKR_OPERATION_ACTIVE : CKR_OK;
}

static CK_RV add(operation *o, data d) {
  CK_RV value = check(o, d);
  if (value == CKR_OK) value = operation_add(o, d.bytes, d.size);
  if (value != CKR_OK) operation_end(o);
  return value;
}

/* Asking for the length, with no buffer or a short one, spends nothing and ends nothing. */
static CK_RV sign(CK_SESSION_HANDLE handle, data d, CK_BYTE *signature, CK_ULONG *size) {
  session *s;
  CK_RV value = session_take(handle, &s);
  if (value != CKR_OK) return value;
  operation *o = &s->signing;
  value = check(o, d);
  if (value == CKR_OK) value = offer(signature, size, wlf_signature_bytes(&o->key.key.params));
  if (value == CKR_BUFFER_TOO_SMALL || (value == CKR_OK && !signature)) {
    return session_return(s, value);
  }
  if (value == CKR_OK) value = operation_sign(o, d.bytes, d.size, signature);
  operation_end(o);
  return session_return(s, value);
}

CK_RV C_SignInit(CK_SESSION_HANDLE handle, CK_MECHANISM *chosen, CK_OBJECT_HANDLE key) {
  session *s;
  CK_RV value = session_take(handle, &s);
  return value ? value : session_return(s, operation_begin(&s->signing, chosen, key, true));
}

CK_RV C_Sign(CK_SESSION_HANDLE handle, CK_BYTE *bytes, CK_ULONG size, CK_BYTE *signature,
             CK_ULONG *signature_size) {
  return sign(handle, (data){WHOLE, bytes, size}, signature, signature_size);
}

CK_RV C_SignUpdate(CK_SESSION_HANDLE handle, CK_BYTE *part, CK_ULONG size) {
  session *s;
  CK_RV value = session_take(handle, &s);
  return value ? value : session_return(s, add(&s->signing, (data){PART, part, size}));
}

CK_RV C_SignFinal(CK_SESSION_HANDLE handle, CK_BYTE *signature, CK_ULONG *signature_size) {
  return sign(handle, (data){AFTER_PARTS, NULL, 0}, signature, signature_size);
}

/* With `is_given`, the signature comes now. Otherwise C_VerifySignatureInit has taken it. */
static CK_RV verify(CK_SESSION_HANDLE handle, data d, bool is_given, const CK_BYTE *signature,
                    CK_ULONG size) {
  session *s;
  CK_RV value = session_take(handle, &s);
  if (value != CKR_OK) return value;
  operation *o = &s->verifying;
  value = is_given == !o->signature ? check(o, d) : CKR_OPERATION_NOT_INITIALIZED;
  if (!is_given) signature = o->signature, size = o->signature_size;
  if (value == CKR_OK && !signature) value = CKR_ARGUMENTS_BAD;
  if (value == CKR_OK) value = operation_verify(o, d.bytes, d.size, signature, size);
  operation_end(o);
  return session_return(s, value);
}

CK_RV C_VerifyInit(CK_SESSION_HANDLE handle, CK_MECHANISM *chosen, CK_OBJECT_HANDLE key) {
  session *s;
  CK_RV value = session_take(handle, &s);
  return value ? value : session_return(s, operation_begin(&s->verifying, chosen, key, false));
}

CK_RV C_Verify(CK_SESSION_HANDLE handle, CK_BYTE *bytes, CK_ULONG size, CK_BYTE *signature,
               CK_ULONG signature_size) {
  return verify(handle, (data){WHOLE, bytes, size}, true, signature, signature_size);
}

CK_RV C_VerifyUpdate(CK_SESSION_HANDLE handle, CK_BYTE *part, CK_ULONG size) {
  session *s;
  CK_RV value = session_take(handle, &s);
  return value ? value : session_return(s, add(&s->verifying, (data){PART, part, size}));
}

CK_RV C_VerifyFinal(CK_SESSION_HANDLE handle, CK_BYTE *signature, CK_ULONG signature_size) {
  return verify(handle, (data){AFTER_PARTS, NULL, 0}, true, signature, signature_size);
}

static CK_RV keep(operation *o, const CK_BYTE *signature, CK_ULONG size) {
  if (!signature) return CKR_ARGUMENTS_BAD;
  if (size != wlf_signature_bytes(&o->key.key.params)) return CKR_SIGNATURE_LEN_RANGE;
  if (!(o->signature = malloc(size))) return CKR_HOST_MEMORY;
  memcpy(o->signature, signature, o->signature_size = size);
  return CKR_OK;
}

CK_RV C_VerifySignatureInit(CK_SESSION_HANDLE handle, CK_MECHANISM *chosen, CK_OBJECT_HANDLE key,
                            CK_BYTE *signature, CK_ULONG signature_size) {
  session *s;
  CK_RV value = session_take(handle, &s);
  if (value != CKR_OK) return value;
  operation *o = &s->verifying;
  value = operation_begin(o, chosen, key, false);
  if (value == CKR_OK && chosen && (value = keep(o, signature, signature_size))) operation_end(o);
  return session_return(s, value);
}

CK_RV C_VerifySignature(CK_SESSION_HANDLE handle, CK_BYTE *bytes, CK_ULONG size) {
  return verify(handle, (data){WHOLE, bytes, size}, false, NULL, 0);
}

CK_RV C_VerifySignatureFinal(CK_SESSION_HANDLE handle) {
  return verify(handle, (data){AFTER_PARTS, NULL, 0}, false, NULL, 0);
}
