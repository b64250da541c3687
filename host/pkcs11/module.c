/* What a client loads: the lists of functions for PKCS #11 2.40, 3.0 and 3.2. */
#include <string.h>

#include "host/pkcs11/token.h"

#define EXPORTED __attribute__((visibility("default")))

EXPORTED CK_RV C_GetFunctionList(const void **list);
EXPORTED CK_RV C_GetInterfaceList(CK_INTERFACE *list, CK_ULONG *count);
EXPORTED CK_RV C_GetInterface(const char *name, const CK_VERSION *version,
                              const CK_INTERFACE **interface, CK_FLAGS flags);

static CK_RV info_of(CK_INFO *info, CK_VERSION version) {
  CK_RV value = check_slot(SLOT);
  if (value != CKR_OK || !info) return value ? value : CKR_ARGUMENTS_BAD;
  *info = (CK_INFO){.cryptokiVersion = version, .libraryVersion = {WLF_MAJOR, WLF_MINOR}};
  PAD(info->manufacturerID, "Winterleaf"), PAD(info->libraryDescription, "Winterleaf agent");
  return CKR_OK;
}

static CK_RV info_2_40(CK_INFO *info) { return info_of(info, (CK_VERSION){2, 40}); }
static CK_RV info_3_0(CK_INFO *info) { return info_of(info, (CK_VERSION){3, 0}); }
static CK_RV info_3_2(CK_INFO *info) { return info_of(info, (CK_VERSION){3, 2}); }

/* The caller removes the arguments in every C ABI, so one function can stand for many. */
static CK_RV unsupported(void) { return CKR_FUNCTION_NOT_SUPPORTED; }

/* A later version's list goes on from an earlier one's, so the longest serves for all. */
typedef struct function_list {
  CK_VERSION version;
  void (*functions[104])(void);
} function_list;

#define HAS(function) (void (*)(void))(function)
#define LACKS_1 HAS(unsupported)
#define LACKS_2 LACKS_1, LACKS_1
#define LACKS_4 LACKS_2, LACKS_2
#define LACKS_8 LACKS_4, LACKS_4

/* clang-format off */
#define FUNCTIONS(info) {                                                                          \
  HAS(C_Initialize), HAS(C_Finalize), HAS(info), HAS(C_GetFunctionList),                           \
  HAS(C_GetSlotList), HAS(C_GetSlotInfo), HAS(C_GetTokenInfo),                                     \
  HAS(C_GetMechanismList), HAS(C_GetMechanismInfo),                                                \
  LACKS_2, LACKS_1,          /* C_InitToken to C_SetPIN */                                         \
  HAS(C_OpenSession), HAS(C_CloseSession), HAS(C_CloseAllSessions), HAS(C_GetSessionInfo),         \
  LACKS_2,                   /* C_GetOperationState, C_SetOperationState */                        \
  HAS(C_Login), HAS(C_Logout),                                                                     \
  LACKS_4,                   /* C_CreateObject to C_GetObjectSize */                               \
  HAS(C_GetAttributeValue),                                                                        \
  LACKS_1,                   /* C_SetAttributeValue */                                             \
  HAS(C_FindObjectsInit), HAS(C_FindObjects), HAS(C_FindObjectsFinal),                             \
  LACKS_8, LACKS_4, LACKS_1, /* C_EncryptInit to C_DigestFinal */                                  \
  HAS(C_SignInit), HAS(C_Sign), HAS(C_SignUpdate), HAS(C_SignFinal),                               \
  LACKS_2,                   /* C_SignRecoverInit, C_SignRecover */                                \
  HAS(C_VerifyInit), HAS(C_Verify), HAS(C_VerifyUpdate), HAS(C_VerifyFinal),                       \
  LACKS_8, LACKS_8,          /* C_VerifyRecoverInit to C_WaitForSlotEvent, the last of 2.40 */     \
  HAS(C_GetInterfaceList), HAS(C_GetInterface),                                                    \
  LACKS_1,                   /* C_LoginUser */                                                     \
  HAS(C_SessionCancel),                                                                            \
  LACKS_8, LACKS_8, LACKS_4, /* C_MessageEncryptInit to C_MessageVerifyFinal, the last of 3.0 */   \
  LACKS_2,                   /* C_EncapsulateKey, C_DecapsulateKey */                              \
  HAS(C_VerifySignatureInit), HAS(C_VerifySignature),                                              \
  HAS(C_VerifyUpdate),       /* as C_VerifySignatureUpdate */                                      \
  HAS(C_VerifySignatureFinal),                                                                     \
  LACKS_4, LACKS_2           /* C_GetSessionValidationFlags to C_UnwrapKeyAuthenticated */         \
}
/* clang-format on */

enum { INTERFACES = 3 };

static const function_list lists[INTERFACES] = {
    {{3, 2}, FUNCTIONS(info_3_2)}, {{3, 0}, FUNCTIONS(info_3_0)}, {{2, 40}, FUNCTIONS(info_2_40)}};
static const CK_INTERFACE interfaces[INTERFACES] = {
    {"PKCS 11", &lists[0], 0}, {"PKCS 11", &lists[1], 0}, {"PKCS 11", &lists[2], 0}};

CK_RV C_GetFunctionList(const void **list) {
  if (!list) return CKR_ARGUMENTS_BAD;
  *list = &lists[INTERFACES - 1];
  return CKR_OK;
}

CK_RV C_GetInterfaceList(CK_INTERFACE *list, CK_ULONG *count) {
  CK_RV value = offer(list, count, INTERFACES);
  if (value == CKR_OK && list) memcpy(list, interfaces, sizeof interfaces);
  return value;
}

CK_RV C_GetInterface(const char *name, const CK_VERSION *version, const CK_INTERFACE **interface,
                     CK_FLAGS flags) {
  if (!interface || flags || (name && strcmp(name, "PKCS 11") != 0)) return CKR_ARGUMENTS_BAD;
  for (size_t i = 0; i < INTERFACES; i++) {
    if (version && memcmp(version, &lists[i].version, sizeof *version) != 0) continue;
    *interface = &interfaces[i];
    return CKR_OK;
  }
  return CKR_ARGUMENTS_BAD;
}
