/* Secure boot: copies a signed image into RAM, and says whether it may run.
 * docs/firmware.md describes the image. */
#ifndef WINTERLEAF_BOOT_H
#define WINTERLEAF_BOOT_H

#include "winterleaf/flash.h"
#include "winterleaf/verify.h"

WLF_API_BEGIN

enum { WLF_BOOT_KEYS = 4, WLF_BOOT_PAGES = 3 };

typedef enum wlf_refusal {
  WLF_BOOT_ACCEPTED = 0,
  WLF_BOOT_NO_IMAGE = 1, /* the header is not an image's, or the flash cannot be read there */
  WLF_BOOT_BAD_LENGTH = 2,
  WLF_BOOT_UNKNOWN_KEY = 3,
  WLF_BOOT_REVOKED_KEY = 4,
  WLF_BOOT_OLD_VERSION = 5,
  WLF_BOOT_BAD_SIGNATURE = 6,
  WLF_BOOT_REVOKES_ITSELF = 7,
  WLF_BOOT_FAULT = 8 /* the engine or the flash failed, or two checks disagreed */
} wlf_refusal;

typedef struct wlf_boot {
  const wlf_engine *engine;

  /* Raw public keys, and their size and scheme. A slot that is NULL, or does not decode, is empty.
   * Only the ROM says how a key is read: nothing in an image can. */
  const uint8_t *keys[WLF_BOOT_KEYS];
  size_t key_bytes;
  wlf_scheme scheme;

  /* A slot whose `key_bytes` is not 0 here has a size and a scheme of its own. */
  struct {
    size_t key_bytes;
    wlf_scheme scheme;
  } slots[WLF_BOOT_KEYS];

  /* The least version (2 pages), then the revocations (1 page, or as many as 4 units take). Erased,
   * they allow everything, so keep all later code from writing them. */
  wlf_area state;

  const uint8_t *image; /* it may change meanwhile: what is checked is a copy */
  size_t image_room;
  uint8_t *ram;
  size_t ram_room; /* with WLF_FLASH_READ_FAULTS, XMSS and LMS need room for their signature too */

  /* What the last call found. */
  wlf_refusal refusal;
  uint32_t version;
  unsigned key;
} wlf_boot;

/* Run `ram` only on `== WLF_VALID`, and against glitches check `refusal` too. By then the image's
 * version and revocations are stored. It verifies a valid image twice. */
WLF_MUST_USE wlf_verdict wlf_boot_load(wlf_boot *boot);

/* The same checks and copy, once each, and it stores nothing. It tells whether an image would boot:
 * for an updater, or for a ROM's first pass. Run nothing on its verdict alone. */
WLF_MUST_USE wlf_verdict wlf_boot_check(wlf_boot *boot);

WLF_API_END

#endif
