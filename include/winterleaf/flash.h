/* Flash memory, for boot.h and device.h. Those three are compiled with a device's firmware, from
 * the folder device/, and are not part of the host's library.
 *
 * Erasing resets a page, programming writes a unit, and either may be cut off at any point. A unit
 * is programmed only while it reads as erased.
 *
 * Plain flash is read like any memory, holds 0xFF when erased, and takes 16 bytes at a time. For
 * another part, define these for every file that includes this one:
 *
 *   WLF_FLASH_ERASED=0     erased flash holds 0x00.
 *   WLF_FLASH_UNIT=32      the bytes that are programmed at once: a power of two, from 16 to 512.
 *   WLF_FLASH_READ_FAULTS  a load can fault, from a word whose write was cut or from an erased
 *                          page. The library then reads through wlf_flash_read alone, and that goes
 *                          for a boot image too (see wlf_read in device/flash.h). */
#ifndef WINTERLEAF_FLASH_H
#define WINTERLEAF_FLASH_H

#include "winterleaf/base.h"

#ifndef WLF_FLASH_ERASED
#define WLF_FLASH_ERASED 0xFF
#endif
#ifndef WLF_FLASH_UNIT
#define WLF_FLASH_UNIT 16
#endif

#if WLF_FLASH_ERASED != 0xFF && WLF_FLASH_ERASED != 0
#error "WLF_FLASH_ERASED must be 0xFF or 0"
#endif
#if WLF_FLASH_UNIT < 16 || WLF_FLASH_UNIT > 512 || WLF_FLASH_UNIT & (WLF_FLASH_UNIT - 1)
#error "WLF_FLASH_UNIT must be a power of two from 16 to 512; program narrower words in a loop"
#endif

/* The part is spelt into two names, so that a platform built for another one does not link. */
#if WLF_FLASH_UNIT != 16
#define wlf_flash_program WLF_PASTE(wlf_flash_program_unit_, WLF_FLASH_UNIT)
#endif
#if WLF_FLASH_ERASED == 0 && defined(WLF_FLASH_READ_FAULTS)
#define wlf_flash_erase wlf_flash_erase_to_zero_read_faults
#elif WLF_FLASH_ERASED == 0
#define wlf_flash_erase wlf_flash_erase_to_zero
#elif defined(WLF_FLASH_READ_FAULTS)
#define wlf_flash_erase wlf_flash_erase_read_faults
#endif

WLF_API_BEGIN

/* The platform defines these two. Each returns once the flash can be read again, and need not
 * report a failure: the library reads back whatever it writes. */
void wlf_flash_erase(const uint8_t *page);
void wlf_flash_program(const uint8_t *to, const uint32_t unit[WLF_FLASH_UNIT / 4]);

#ifdef WLF_FLASH_READ_FAULTS
/* And this one. It returns false where a load would fault, and must survive that. An erased unit is
 * no failure: if the part cannot read one, ask its blank check, and give WLF_FLASH_ERASED bytes. */
bool wlf_flash_read(const uint8_t *from, uint32_t unit[WLF_FLASH_UNIT / 4]);
#endif

/* Whole pages. A page is what wlf_flash_erase erases, which may be several of the part's own. Its
 * size is a multiple of two units. */
typedef struct wlf_area {
  const uint8_t *start;
  size_t page_bytes;
  size_t pages;
} wlf_area;

/* A number in two pages that only ever rises, wherever the power fails. */
typedef struct wlf_monotonic_counter {
  bool found;     /* the pages hold a number */
  uint64_t value; /* 0 if not; the other members are private */
  const uint8_t *pages;
  size_t page_bytes, page, used;
} wlf_monotonic_counter;

void wlf_monotonic_open(wlf_monotonic_counter *counter, const uint8_t *pages, size_t page_bytes);

/* Returns true once the monotonic counter is `value` or more, for good. */
WLF_MUST_USE bool wlf_monotonic_raise(wlf_monotonic_counter *counter, uint64_t value);

WLF_API_END

#endif
