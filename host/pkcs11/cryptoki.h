/* The part of PKCS #11 3.2 that this module uses, in the standard's names. */
#ifndef WLF_PKCS11_CRYPTOKI_H
#define WLF_PKCS11_CRYPTOKI_H

#include <stdint.h>

typedef unsigned long CK_ULONG, CK_RV, CK_FLAGS, CK_SLOT_ID, CK_SESSION_HANDLE, CK_OBJECT_HANDLE;
typedef uint8_t CK_BYTE, CK_BBOOL;

#define CK_UNAVAILABLE_INFORMATION (~0UL)

enum {
  CKR_OK = 0x00,
  CKR_HOST_MEMORY = 0x02,
  CKR_SLOT_ID_INVALID = 0x03,
  CKR_FUNCTION_FAILED = 0x06,
  CKR_ARGUMENTS_BAD = 0x07,
  CKR_CANT_LOCK = 0x0a,
  CKR_ATTRIBUTE_SENSITIVE = 0x11,
  CKR_ATTRIBUTE_TYPE_INVALID = 0x12,
  CKR_DATA_LEN_RANGE = 0x21,
  CKR_DEVICE_ERROR = 0x30,
  CKR_DEVICE_REMOVED = 0x32,
  CKR_FUNCTION_NOT_SUPPORTED = 0x54,
  CKR_KEY_HANDLE_INVALID = 0x60,
  CKR_KEY_TYPE_INCONSISTENT = 0x63,
  CKR_KEY_FUNCTION_NOT_PERMITTED = 0x68,
  CKR_MECHANISM_INVALID = 0x70,
  CKR_MECHANISM_PARAM_INVALID = 0x71,
  CKR_OBJECT_HANDLE_INVALID = 0x82,
  CKR_OPERATION_ACTIVE = 0x90,
  CKR_OPERATION_NOT_INITIALIZED = 0x91,
  CKR_SESSION_HANDLE_INVALID = 0xb3,
  CKR_SESSION_PARALLEL_NOT_SUPPORTED = 0xb4,
  CKR_SIGNATURE_INVALID = 0xc0,
  CKR_SIGNATURE_LEN_RANGE = 0xc1,
  CKR_TOKEN_NOT_PRESENT = 0xe0,
  CKR_BUFFER_TOO_SMALL = 0x150,
  CKR_CRYPTOKI_NOT_INITIALIZED = 0x190,
  CKR_CRYPTOKI_ALREADY_INITIALIZED = 0x191,
  CKR_FUNCTION_REJECTED = 0x200,
  CKR_KEY_EXHAUSTED = 0x203
};

enum {
  CKA_CLASS = 0x00,
  CKA_TOKEN = 0x01,
  CKA_PRIVATE = 0x02,
  CKA_LABEL = 0x03,
  CKA_UNIQUE_ID = 0x04,
  CKA_VALUE = 0x11,
  CKA_TRUSTED = 0x86,
  CKA_KEY_TYPE = 0x100,
  CKA_SUBJECT = 0x101,
  CKA_ID = 0x102,
  CKA_SENSITIVE = 0x103,
  CKA_ENCRYPT = 0x104,
  CKA_DECRYPT = 0x105,
  CKA_WRAP = 0x106,
  CKA_UNWRAP = 0x107,
  CKA_SIGN = 0x108,
  CKA_SIGN_RECOVER = 0x109,
  CKA_VERIFY = 0x10a,
  CKA_VERIFY_RECOVER = 0x10b,
  CKA_DERIVE = 0x10c,
  CKA_START_DATE = 0x110,
  CKA_END_DATE = 0x111,
  CKA_EXTRACTABLE = 0x162,
  CKA_LOCAL = 0x163,
  CKA_NEVER_EXTRACTABLE = 0x164,
  CKA_ALWAYS_SENSITIVE = 0x165,
  CKA_MODIFIABLE = 0x170,
  CKA_COPYABLE = 0x171,
  CKA_DESTROYABLE = 0x172,
  CKA_ALWAYS_AUTHENTICATE = 0x202,
  CKA_HSS_LEVELS = 0x617,
  CKA_HSS_LMS_TYPE = 0x618,
  CKA_HSS_LMOTS_TYPE = 0x619,
  CKA_HSS_LMS_TYPES = 0x61a,
  CKA_HSS_LMOTS_TYPES = 0x61b,
  CKA_HSS_KEYS_REMAINING = 0x61c,
  CKA_PARAMETER_SET = 0x61d,
  CKA_ALLOWED_MECHANISMS = 0x40000600
};

enum {
  CKM_SLH_DSA = 0x2e,
  CKM_HASH_SLH_DSA_SHA256 = 0x37,
  CKM_HASH_SLH_DSA_SHA512 = 0x39,
  CKM_HASH_SLH_DSA_SHAKE128 = 0x3e,
  CKM_HASH_SLH_DSA_SHAKE256 = 0x3f,
  CKM_HSS = 0x4033,
  CKM_XMSS = 0x4036,
  CKM_XMSSMT = 0x4037
};

enum { CKK_HSS = 0x46, CKK_XMSS = 0x47, CKK_XMSSMT = 0x48, CKK_SLH_DSA = 0x4b };
enum { CKO_PUBLIC_KEY = 2, CKO_PRIVATE_KEY = 3 };
enum { CKH_HEDGE_PREFERRED, CKH_HEDGE_REQUIRED, CKH_DETERMINISTIC_REQUIRED };
enum { CKS_RO_PUBLIC_SESSION = 0, CKS_RW_PUBLIC_SESSION = 2 };

enum { CKF_OS_LOCKING_OK = 2 };
enum { CKF_TOKEN_PRESENT = 1, CKF_REMOVABLE_DEVICE = 2 };
enum { CKF_TOKEN_INITIALIZED = 0x400 };
enum { CKF_RW_SESSION = 2, CKF_SERIAL_SESSION = 4 };
enum { CKF_FIND_OBJECTS = 0x40, CKF_SIGN = 0x800, CKF_VERIFY = 0x2000 };

typedef struct CK_VERSION {
  CK_BYTE major, minor;
} CK_VERSION;

typedef struct CK_C_INITIALIZE_ARGS {
  void (*CreateMutex)(void), (*DestroyMutex)(void), (*LockMutex)(void), (*UnlockMutex)(void);
  CK_FLAGS flags;
  void *pReserved;
} CK_C_INITIALIZE_ARGS;

typedef struct CK_INFO {
  CK_VERSION cryptokiVersion;
  char manufacturerID[32];
  CK_FLAGS flags;
  char libraryDescription[32];
  CK_VERSION libraryVersion;
} CK_INFO;

typedef struct CK_INTERFACE {
  const char *pInterfaceName;
  const void *pFunctionList;
  CK_FLAGS flags;
} CK_INTERFACE;

typedef struct CK_SLOT_INFO {
  char slotDescription[64], manufacturerID[32];
  CK_FLAGS flags;
  CK_VERSION hardwareVersion, firmwareVersion;
} CK_SLOT_INFO;

typedef struct CK_TOKEN_INFO {
  char label[32], manufacturerID[32], model[16], serialNumber[16];
  CK_FLAGS flags;
  CK_ULONG ulMaxSessionCount, ulSessionCount, ulMaxRwSessionCount, ulRwSessionCount;
  CK_ULONG ulMaxPinLen, ulMinPinLen;
  CK_ULONG ulTotalPublicMemory, ulFreePublicMemory, ulTotalPrivateMemory, ulFreePrivateMemory;
  CK_VERSION hardwareVersion, firmwareVersion;
  char utcTime[16];
} CK_TOKEN_INFO;

typedef struct CK_SESSION_INFO {
  CK_SLOT_ID slotID;
  CK_ULONG state;
  CK_FLAGS flags;
  CK_ULONG ulDeviceError;
} CK_SESSION_INFO;

typedef struct CK_ATTRIBUTE {
  CK_ULONG type;
  void *pValue;
  CK_ULONG ulValueLen;
} CK_ATTRIBUTE;

typedef struct CK_MECHANISM {
  CK_ULONG mechanism;
  void *pParameter;
  CK_ULONG ulParameterLen;
} CK_MECHANISM;

typedef struct CK_MECHANISM_INFO {
  CK_ULONG ulMinKeySize, ulMaxKeySize;
  CK_FLAGS flags;
} CK_MECHANISM_INFO;

typedef struct CK_SIGN_ADDITIONAL_CONTEXT {
  CK_ULONG hedgeVariant;
  CK_BYTE *pContext;
  CK_ULONG ulContextLen;
} CK_SIGN_ADDITIONAL_CONTEXT;

/* token.c */
CK_RV C_GetSlotList(CK_BBOOL token_present, CK_SLOT_ID *slots, CK_ULONG *count);
CK_RV C_GetSlotInfo(CK_SLOT_ID slot, CK_SLOT_INFO *info);
CK_RV C_GetTokenInfo(CK_SLOT_ID slot, CK_TOKEN_INFO *info);
CK_RV C_GetMechanismList(CK_SLOT_ID slot, CK_ULONG *list, CK_ULONG *count);
CK_RV C_GetMechanismInfo(CK_SLOT_ID slot, CK_ULONG type, CK_MECHANISM_INFO *info);

/* sessions.c */
CK_RV C_Initialize(CK_C_INITIALIZE_ARGS *arguments);
CK_RV C_Finalize(void *reserved);
CK_RV C_OpenSession(CK_SLOT_ID slot, CK_FLAGS flags, void *application, void (*notify)(void),
                    CK_SESSION_HANDLE *handle);
CK_RV C_CloseSession(CK_SESSION_HANDLE handle);
CK_RV C_CloseAllSessions(CK_SLOT_ID slot);
CK_RV C_GetSessionInfo(CK_SESSION_HANDLE handle, CK_SESSION_INFO *info);
CK_RV C_Login(CK_SESSION_HANDLE handle, CK_ULONG user, CK_BYTE *pin, CK_ULONG pin_size);
CK_RV C_Logout(CK_SESSION_HANDLE handle);
CK_RV C_SessionCancel(CK_SESSION_HANDLE handle, CK_FLAGS flags);

/* objects.c */
CK_RV C_GetAttributeValue(CK_SESSION_HANDLE handle, CK_OBJECT_HANDLE object, CK_ATTRIBUTE *wanted,
                          CK_ULONG count);
CK_RV C_FindObjectsInit(CK_SESSION_HANDLE handle, CK_ATTRIBUTE *wanted, CK_ULONG count);
CK_RV C_FindObjects(CK_SESSION_HANDLE handle, CK_OBJECT_HANDLE *objects, CK_ULONG most,
                    CK_ULONG *count);
CK_RV C_FindObjectsFinal(CK_SESSION_HANDLE handle);

/* signatures.c */
CK_RV C_SignInit(CK_SESSION_HANDLE handle, CK_MECHANISM *chosen, CK_OBJECT_HANDLE key);
CK_RV C_Sign(CK_SESSION_HANDLE handle, CK_BYTE *bytes, CK_ULONG size, CK_BYTE *signature,
             CK_ULONG *signature_size);
CK_RV C_SignUpdate(CK_SESSION_HANDLE handle, CK_BYTE *part, CK_ULONG size);
CK_RV C_SignFinal(CK_SESSION_HANDLE handle, CK_BYTE *signature, CK_ULONG *signature_size);
CK_RV C_VerifyInit(CK_SESSION_HANDLE handle, CK_MECHANISM *chosen, CK_OBJECT_HANDLE key);
CK_RV C_Verify(CK_SESSION_HANDLE handle, CK_BYTE *bytes, CK_ULONG size, CK_BYTE *signature,
               CK_ULONG signature_size);
CK_RV C_VerifyUpdate(CK_SESSION_HANDLE handle, CK_BYTE *part, CK_ULONG size);
CK_RV C_VerifyFinal(CK_SESSION_HANDLE handle, CK_BYTE *signature, CK_ULONG signature_size);
CK_RV C_VerifySignatureInit(CK_SESSION_HANDLE handle, CK_MECHANISM *chosen, CK_OBJECT_HANDLE key,
                            CK_BYTE *signature, CK_ULONG signature_size);
CK_RV C_VerifySignature(CK_SESSION_HANDLE handle, CK_BYTE *bytes, CK_ULONG size);
CK_RV C_VerifySignatureFinal(CK_SESSION_HANDLE handle);

#endif
