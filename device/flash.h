/* Reading and writing any of the parts that winterleaf/flash.h describes. Each write is read back.
 *
 * Code in this folder never loads from flash itself, nor hands a pointer into flash to the core. So
 * a boot loader takes an image's header, payload and signature into RAM with wlf_read, refuses the
 * image if that fails, and verifies the copies. (Without WLF_FLASH_READ_FAULTS the signature may
 * stay where it is.) A flag such as a revocation is one unit: wlf_mark sets it, and it is set
 * unless wlf_is_erased. */
#ifndef WLF_DEVICE_FLASH_H
#define WLF_DEVICE_FLASH_H

#include "core/bytes.h"
#include "winterleaf/flash.h"

enum { WLF_FLASH_WORDS = WLF_FLASH_UNIT / 4 };

/* Whether pages of this size hold whole entries of a monotonic counter. */
static inline bool wlf_is_page_size(size_t bytes) {
  return bytes > 0 && bytes % (2 * WLF_FLASH_UNIT) == 0;
}

/* Copies any bytes of flash. Returns false if some cannot be read, and gives zeroes for those. */
#ifdef WLF_FLASH_READ_FAULTS
bool wlf_read(void *to, const uint8_t *from, size_t size);
#else
static inline bool wlf_read(void *to, const uint8_t *from, size_t size) {
  wlf_copy(to, from, size);
  return true;
}
#endif

/* `at` is aligned to a unit, here and below. The unit is read anew at each call. */
static inline bool wlf_read_unit(const uint8_t *at, uint32_t unit[WLF_FLASH_WORDS]) {
#ifdef WLF_FLASH_READ_FAULTS
  return wlf_flash_read(at, unit);
#else
  for (size_t i = 0; i < WLF_FLASH_WORDS; i++) unit[i] = ((const volatile wlf_word *)at)[i];
  return true;
#endif
}

static inline bool wlf_unit_is_erased(const uint32_t unit[WLF_FLASH_WORDS]) {
  uint32_t programmed = 0;
  for (size_t i = 0; i < WLF_FLASH_WORDS; i++) {
    programmed |= unit[i] ^ WLF_FLASH_ERASED * UINT32_C(0x01010101);
  }
  return programmed == 0;
}

/* A unit that cannot be read is not erased. */
bool wlf_is_erased(const uint8_t *at, size_t size);

/* Programs every bit of an erased unit. Returns whether the unit is then no longer erased. */
bool wlf_mark(const uint8_t *at);

/* Programs erased flash. The last unit is filled with WLF_FLASH_ERASED. */
bool wlf_program(const uint8_t *at, const void *data, size_t size);

/* wlf_monotonic_raise, with a complement that the caller has computed apart. If a glitch has
 * changed either, the entry is no number: open the monotonic counter again to see. */
bool wlf_monotonic_raise_paired(wlf_monotonic_counter *counter, uint64_t value,
                                uint64_t complement);

/* Whether the counter in RAM is of these pages, and nothing has raised them since it last saw them.
 * It reads only a few units, and relies on this: whoever fails to raise a counter opens it anew.
 * After a cut write it may say no all the same. */
bool wlf_monotonic_is_current(const wlf_monotonic_counter *counter, const uint8_t *pages,
                              size_t page_bytes);

/* Leaves a number in two pages for wlf_monotonic_open to find, with no state in RAM and no promise:
 * it is for a spare copy of a count. The number gives the place. */
void wlf_monotonic_note(const uint8_t *pages, size_t page_bytes, uint64_t value);

/* Erases the pages that `size` bytes reach into, from the start of one, and programs them. */
bool wlf_rewrite(const uint8_t *at, size_t page_bytes, const void *data, size_t size);

#endif
