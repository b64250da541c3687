/* Status codes, and what every other header needs. */
#ifndef WINTERLEAF_BASE_H
#define WINTERLEAF_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "winterleaf/linkage.h"

#ifdef __GNUC__
#define WLF_EXPORT_BEGIN _Pragma("GCC visibility push(default)")
#define WLF_EXPORT_END _Pragma("GCC visibility pop")
#define WLF_MUST_USE __attribute__((warn_unused_result))
#else
#define WLF_EXPORT_BEGIN
#define WLF_EXPORT_END
#define WLF_MUST_USE
#endif

/* clang-format off */
#ifdef __cplusplus
#define WLF_API_BEGIN extern "C" { WLF_EXPORT_BEGIN
#define WLF_API_END WLF_EXPORT_END }
#else
#define WLF_API_BEGIN WLF_EXPORT_BEGIN
#define WLF_API_END WLF_EXPORT_END
#endif
/* clang-format on */

WLF_API_BEGIN

typedef enum wlf_status {
  WLF_OK = 0,
  WLF_ERR_ARGUMENT = 1,     /* a call out of order, or objects that belong to different keys */
  WLF_ERR_PARAMS = 2,       /* no such parameter set in this build */
  WLF_ERR_LENGTH = 3,       /* a key, seed, signature or buffer of the wrong size */
  WLF_ERR_INDEX = 4,        /* an index of 2^h or more, or one that a traversal has passed */
  WLF_ERR_MISMATCH = 5,     /* the signature does not lead to the public key's root */
  WLF_ERR_EXHAUSTED = 6,    /* too few indices remain */
  WLF_ERR_STORAGE = 7,      /* a storage hook failed */
  WLF_ERR_ABSENT = 8,       /* a store does not hold the item, or there is no device key */
  WLF_ERR_FAULT = 9,        /* two computations of one value disagreed */
  WLF_ERR_CANCELLED = 10,   /* the progress hook asked to stop, or a device's entropy failed */
  WLF_ERR_UNSUPPORTED = 11, /* the engine cannot run here, or cannot serve this key */
  WLF_ERR_TIMEOUT = 12,     /* the hardware did not finish */
  WLF_ERR_DEVICE = 13,      /* the hardware is absent, refused a command, or was cleared */
  WLF_ERR_DAMAGED = 14,     /* stored bytes are not what was written */
  WLF_ERR_ADDRESSEE = 15,   /* a device key file was made for another id */
  WLF_ERR_REUSE = 16,       /* a device has signed with that key before, or cannot rule it out */
  WLF_ERR_CHANGED = 17      /* a message's second reading differed from its first */
} wlf_status;

/* Describes a status in a few words. Never NULL. */
const char *wlf_status_text(wlf_status status);

/* Zeroes memory in a way that the compiler may not remove. */
void wlf_wipe(void *memory, size_t size);

WLF_API_END

#endif
