#include "host/pkcs11/token.h"

#include <stdlib.h>
#include <string.h>

#include "host/pkcs11/state.h"

const mechanism mechanisms[MECHANISMS] = {
    {CKM_HSS, CKK_HSS, WLF_PURE},
    {CKM_XMSS, CKK_XMSS, WLF_PURE},
    {CKM_XMSSMT, CKK_XMSSMT, WLF_PURE},
    {CKM_SLH_DSA, CKK_SLH_DSA, WLF_PURE},
    {CKM_HASH_SLH_DSA_SHA256, CKK_SLH_DSA, WLF_PREHASH_SHA256},
    {CKM_HASH_SLH_DSA_SHA512, CKK_SLH_DSA, WLF_PREHASH_SHA512},
    {CKM_HASH_SLH_DSA_SHAKE128, CKK_SLH_DSA, WLF_PREHASH_SHAKE128},
    {CKM_HASH_SLH_DSA_SHAKE256, CKK_SLH_DSA, WLF_PREHASH_SHAKE256},
};

CK_ULONG key_type_of(const agent_key *key) {
  switch (key->key.params.scheme) {
    case WLF_XMSS: return CKK_XMSS;
    case WLF_XMSSMT: return CKK_XMSSMT;
    case WLF_HSS: return CKK_HSS;
    default: return CKK_SLH_DSA;
  }
}

bool suits(const mechanism *m, const agent_key *key) {
  return m->key_type == key_type_of(key) && (!key->only || key->only == m->prehash);
}

bool token_key(CK_OBJECT_HANDLE object, agent_key *key) {
  module_state *state = state_lock();
  CK_ULONG position = (object - 1) / 2;
  bool exists = position < state->key_count && state->is_offered[position];
  if (exists) *key = state->keys[position];
  state_unlock();
  return exists;
}

static void merge(module_state *state, const agent_key *keys, size_t count) {
  memset(state->is_offered, 0, sizeof state->is_offered);
  for (const agent_key *key = keys; key < keys + count; key++) {
    size_t at = 0;
    while (at < state->key_count && memcmp(state->keys[at].id, key->id, ID_BYTES) != 0) at++;
    if (at == MAX_KEYS) continue;
    state->keys[at] = *key, state->is_offered[at] = true;
    state->key_count += at == state->key_count;
  }
}

CK_RV token_refresh(void) {
  agent_key *keys = calloc(MAX_KEYS, sizeof *keys);
  size_t count;
  CK_RV value = keys ? agent_list_keys(keys, &count) : CKR_HOST_MEMORY;
  module_state *state = state_lock();
  state->has_token = value == CKR_OK && state->is_initialised;
  if (state->has_token) merge(state, keys, count);
  state_unlock();
  free(keys);
  return value;
}

/* An agent that has answered counts as present until it fails to. */
static bool is_present(void) {
  bool has_token = state_lock()->has_token;
  state_unlock();
  return has_token || token_refresh() == CKR_OK;
}

CK_RV check_slot(CK_SLOT_ID slot) {
  bool is_initialised = state_lock()->is_initialised;
  state_unlock();
  if (!is_initialised) return CKR_CRYPTOKI_NOT_INITIALIZED;
  return slot == SLOT ? CKR_OK : CKR_SLOT_ID_INVALID;
}

void pad(char *field, size_t size, const char *text) {
  memset(field, ' ', size);
  memcpy(field, text, strlen(text));
}

CK_RV offer(const void *list, CK_ULONG *count, size_t needed) {
  if (!count) return CKR_ARGUMENTS_BAD;
  bool is_short = list && *count < needed;
  *count = needed;
  return is_short ? CKR_BUFFER_TOO_SMALL : CKR_OK;
}

CK_RV C_GetSlotList(CK_BBOOL token_present, CK_SLOT_ID *slots, CK_ULONG *count) {
  CK_RV value = check_slot(SLOT);
  if (value == CKR_OK) value = offer(slots, count, !token_present || is_present());
  if (value == CKR_OK && slots && *count) slots[0] = SLOT;
  return value;
}

CK_RV C_GetSlotInfo(CK_SLOT_ID slot, CK_SLOT_INFO *info) {
  CK_RV value = check_slot(slot);
  if (value != CKR_OK || !info) return value ? value : CKR_ARGUMENTS_BAD;
  *info = (CK_SLOT_INFO){.flags = CKF_REMOVABLE_DEVICE | (is_present() ? CKF_TOKEN_PRESENT : 0)};
  PAD(info->slotDescription, "WINTERLEAF_AGENT"), PAD(info->manufacturerID, "Winterleaf");
  return CKR_OK;
}

CK_RV C_GetTokenInfo(CK_SLOT_ID slot, CK_TOKEN_INFO *info) {
  CK_RV value = check_slot(slot);
  if (value != CKR_OK || !info) return value ? value : CKR_ARGUMENTS_BAD;
  if (!is_present()) return CKR_TOKEN_NOT_PRESENT;
  *info = (CK_TOKEN_INFO){.flags = CKF_TOKEN_INITIALIZED, .ulMaxPinLen = 255};
  info->ulSessionCount = info->ulRwSessionCount = CK_UNAVAILABLE_INFORMATION;
  info->ulTotalPublicMemory = info->ulFreePublicMemory = CK_UNAVAILABLE_INFORMATION;
  info->ulTotalPrivateMemory = info->ulFreePrivateMemory = CK_UNAVAILABLE_INFORMATION;
  PAD(info->label, "winterleaf"), PAD(info->manufacturerID, "Winterleaf");
  PAD(info->model, "agent"), PAD(info->serialNumber, "1"), PAD(info->utcTime, "");
  return CKR_OK;
}

CK_RV C_GetMechanismList(CK_SLOT_ID slot, CK_ULONG *list, CK_ULONG *count) {
  CK_RV value = check_slot(slot);
  if (value == CKR_OK) value = offer(list, count, MECHANISMS);
  for (size_t i = 0; value == CKR_OK && list && i < MECHANISMS; i++) list[i] = mechanisms[i].type;
  return value;
}

CK_RV C_GetMechanismInfo(CK_SLOT_ID slot, CK_ULONG type, CK_MECHANISM_INFO *info) {
  CK_RV value = check_slot(slot);
  if (value != CKR_OK || !info) return value ? value : CKR_ARGUMENTS_BAD;
  for (const mechanism *m = mechanisms; m < mechanisms + MECHANISMS; m++) {
    if (m->type != type) continue;
    CK_ULONG least = m->key_type == CKK_SLH_DSA ? 32 : 0; /* the others have no sizes */
    *info = (CK_MECHANISM_INFO){least, 2 * least, CKF_SIGN | CKF_VERIFY};
    return CKR_OK;
  }
  return CKR_MECHANISM_INVALID;
}
