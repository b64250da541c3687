/* Flash memory, for boot.h and device.h. Those three are compiled with a device's firmware, from
 * the folder device/, and are not part of the host's library.
 *
 * Flash is read like any memory. Erasing sets a page's bits, programming clears bits, and either
 * may be cut off at any point. No unit is programmed twice between two erasures. */
#ifndef WINTERLEAF_FLASH_H
#define WINTERLEAF_FLASH_H

#include "winterleaf/base.h"

WLF_API_BEGIN

enum { WLF_FLASH_UNIT = 16 };

/* The platform defines these two. Each returns once the flash can be read again, and need not
 * report a failure: the library reads back whatever it writes. */
void wlf_flash_erase(const uint8_t *page);
void wlf_flash_program(const uint8_t *to, const uint32_t unit[WLF_FLASH_UNIT / 4]);

/* Whole pages. A page's size is a multiple of 32 bytes. */
typedef struct wlf_area {
  const uint8_t *start;
  size_t page_bytes;
  size_t pages;
} wlf_area;

/* A number in two pages that only ever rises, wherever the power fails. */
typedef struct wlf_tally {
  bool found;     /* the pages hold a number */
  uint64_t value; /* 0 if not; the other members are private */
  const uint8_t *pages;
  size_t page_bytes, page, used;
} wlf_tally;

void wlf_tally_open(wlf_tally *tally, const uint8_t *pages, size_t page_bytes);

/* Returns true once the tally is `value` or more, for good. */
bool wlf_tally_raise(wlf_tally *tally, uint64_t value);

WLF_API_END

#endif
