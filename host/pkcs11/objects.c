/* The keys' attributes, and searching by them. */
#include <string.h>

#include "host/pkcs11/sessions.h"

typedef struct value {
  size_t size;
  uint8_t bytes[MAX_RAW_BYTES];
} value;

static CK_RV append(value *v, const void *bytes, size_t size) {
  memcpy(v->bytes + v->size, bytes, size);
  v->size += size;
  return CKR_OK;
}

static CK_RV number(value *v, CK_ULONG x) { return append(v, &x, sizeof x); }
static CK_RV flag(value *v, bool x) { return append(v, &(CK_BBOOL){x}, sizeof(CK_BBOOL)); }

/* PKCS #11 numbers SLH-DSA's sets from 1, with SHA2 and SHAKE in turn. */
static CK_ULONG parameter_set(const agent_key *key) {
  if (key_type_of(key) != CKK_SLH_DSA) return key->key.params.oid;
  CK_ULONG position = key->key.params.oid - WLF_SLH_DSA_SHA2_128S, half = WLF_SLH_DSA_SETS / 2;
  return 1 + 2 * (position % half) + position / half;
}

static CK_RV of_hss(const wlf_params *params, bool private, CK_ULONG type, value *v) {
  bool is_tree = type == CKA_HSS_LMS_TYPE || type == CKA_HSS_LMS_TYPES;
  if (type == CKA_HSS_LEVELS) return number(v, params->d);
  if (private != (type >= CKA_HSS_LMS_TYPES)) return CKR_ATTRIBUTE_TYPE_INVALID;
  for (size_t i = 0; i < (private ? params->d : 1u); i++) {
    number(v, is_tree ? params->types[i].lms : params->types[i].lmots);
  }
  return CKR_OK;
}

static CK_RV attribute(const agent_key *key, bool private, CK_ULONG type, value *v) {
  const CK_ULONG key_type = key_type_of(key);
  v->size = 0;
  switch (type) {
    case CKA_CLASS: return number(v, private ? CKO_PRIVATE_KEY : CKO_PUBLIC_KEY);
    case CKA_KEY_TYPE: return number(v, key_type);
    case CKA_ID: return append(v, key->id, ID_BYTES);
    case CKA_LABEL: return append(v, key->fingerprint, 2 * ID_BYTES);
    case CKA_UNIQUE_ID:
      append(v, key->fingerprint, 2 * ID_BYTES);
      return append(v, private ? "-key" : "-pub", 4);
    case CKA_VALUE:
      if (private) return CKR_ATTRIBUTE_SENSITIVE;
      return append(v, key->raw, wlf_public_key_bytes(&key->key.params));
    case CKA_ALLOWED_MECHANISMS:
      for (const mechanism *m = mechanisms; m < mechanisms + MECHANISMS; m++) {
        if (suits(m, key)) number(v, m->type);
      }
      return CKR_OK;

    case CKA_PARAMETER_SET:
      return key_type == CKK_HSS ? CKR_ATTRIBUTE_TYPE_INVALID : number(v, parameter_set(key));
    case CKA_HSS_LEVELS:
    case CKA_HSS_LMS_TYPE:
    case CKA_HSS_LMOTS_TYPE:
    case CKA_HSS_LMS_TYPES:
    case CKA_HSS_LMOTS_TYPES:
      if (key_type != CKK_HSS) return CKR_ATTRIBUTE_TYPE_INVALID;
      return of_hss(&key->key.params, private, type, v);
    case CKA_HSS_KEYS_REMAINING: /* XMSS has no such attribute of its own */
      if (!private || key_type == CKK_SLH_DSA) return CKR_ATTRIBUTE_TYPE_INVALID;
      if (!key->is_counted) return CKR_DEVICE_ERROR;
      return number(v, (CK_ULONG)(key->remaining < UINT32_MAX ? key->remaining : UINT32_MAX));

    case CKA_TOKEN: return flag(v, true);
    case CKA_SIGN:
    case CKA_SENSITIVE: return flag(v, private);
    case CKA_VERIFY: return flag(v, !private);
    case CKA_SUBJECT:
    case CKA_START_DATE:
    case CKA_END_DATE: return CKR_OK;
    case CKA_PRIVATE:
    case CKA_TRUSTED:
    case CKA_ENCRYPT:
    case CKA_DECRYPT:
    case CKA_WRAP:
    case CKA_UNWRAP:
    case CKA_SIGN_RECOVER:
    case CKA_VERIFY_RECOVER:
    case CKA_DERIVE:
    case CKA_EXTRACTABLE:
    case CKA_LOCAL: /* the module knows nothing of a key's past */
    case CKA_NEVER_EXTRACTABLE:
    case CKA_ALWAYS_SENSITIVE:
    case CKA_MODIFIABLE:
    case CKA_COPYABLE:
    case CKA_DESTROYABLE:
    case CKA_ALWAYS_AUTHENTICATE: return flag(v, false);
    default: return CKR_ATTRIBUTE_TYPE_INVALID;
  }
}

/* A count is always the agent's current one. */
static CK_RV refresh_for(const CK_ATTRIBUTE *wanted, CK_ULONG count) {
  if (count && !wanted) return CKR_ARGUMENTS_BAD;
  for (CK_ULONG i = 0; i < count; i++) {
    if (wanted[i].type == CKA_HSS_KEYS_REMAINING && wanted[i].pValue) return token_refresh();
  }
  return CKR_OK;
}

static CK_RV read_attributes(CK_OBJECT_HANDLE object, CK_ATTRIBUTE *wanted, CK_ULONG count) {
  agent_key key;
  CK_RV overall = refresh_for(wanted, count);
  if (overall != CKR_OK) return overall;
  if (!token_key(object, &key)) return CKR_OBJECT_HANDLE_INVALID;
  for (CK_ULONG i = 0; i < count; i++) {
    value v;
    CK_RV outcome = attribute(&key, is_private(object), wanted[i].type, &v);
    if (outcome == CKR_OK) outcome = offer(wanted[i].pValue, &wanted[i].ulValueLen, v.size);
    if (outcome == CKR_OK && wanted[i].pValue) memcpy(wanted[i].pValue, v.bytes, v.size);
    if (outcome != CKR_OK) wanted[i].ulValueLen = CK_UNAVAILABLE_INFORMATION;
    if (outcome != CKR_OK && overall != CKR_DEVICE_ERROR) overall = outcome;
  }
  return overall;
}

CK_RV C_GetAttributeValue(CK_SESSION_HANDLE handle, CK_OBJECT_HANDLE object, CK_ATTRIBUTE *wanted,
                          CK_ULONG count) {
  session *s;
  CK_RV outcome = session_take(handle, &s);
  return outcome ? outcome : session_return(s, read_attributes(object, wanted, count));
}

static bool matches(CK_OBJECT_HANDLE object, const CK_ATTRIBUTE *wanted, CK_ULONG count) {
  agent_key key;
  if (!token_key(object, &key)) return false;
  for (CK_ULONG i = 0; i < count; i++) {
    value v;
    if (attribute(&key, is_private(object), wanted[i].type, &v) != CKR_OK) return false;
    if (v.size != wanted[i].ulValueLen) return false;
    if (v.size && (!wanted[i].pValue || memcmp(v.bytes, wanted[i].pValue, v.size))) return false;
  }
  return true;
}

CK_RV C_FindObjectsInit(CK_SESSION_HANDLE handle, CK_ATTRIBUTE *wanted, CK_ULONG count) {
  session *s;
  CK_RV outcome = session_take(handle, &s);
  if (outcome != CKR_OK) return outcome;
  outcome = s->search.is_active ? CKR_OPERATION_ACTIVE : refresh_for(wanted, count);
  if (outcome == CKR_OK) s->search = (search){.is_active = true};
  for (uint16_t object = 1; outcome == CKR_OK && object <= MAX_OBJECTS; object++) {
    if (matches(object, wanted, count)) s->search.objects[s->search.count++] = object;
  }
  return session_return(s, outcome);
}

CK_RV C_FindObjects(CK_SESSION_HANDLE handle, CK_OBJECT_HANDLE *objects, CK_ULONG most,
                    CK_ULONG *count) {
  session *s;
  CK_RV outcome = objects && count ? session_take(handle, &s) : CKR_ARGUMENTS_BAD;
  if (outcome != CKR_OK) return outcome;
  if (!s->search.is_active) return session_return(s, CKR_OPERATION_NOT_INITIALIZED);
  for (*count = 0; *count < most && s->search.next < s->search.count; ++*count) {
    objects[*count] = s->search.objects[s->search.next++];
  }
  return session_return(s, CKR_OK);
}

CK_RV C_FindObjectsFinal(CK_SESSION_HANDLE handle) {
  session *s;
  CK_RV outcome = session_take(handle, &s);
  if (outcome != CKR_OK) return outcome;
  outcome = s->search.is_active ? CKR_OK : CKR_OPERATION_NOT_INITIALIZED;
  s->search.is_active = false;
  return session_return(s, outcome);
}
