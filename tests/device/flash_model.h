/* The flash part that the WLF_FLASH_ macros describe, with a power supply that fails.
 *
 * With WLF_FLASH_READ_FAULTS the part has ECC: a cut leaves a unit unreadable, or unchanged to the
 * eye and yet unfit to program, and any load from `flash` crashes. With ERASED_READ_FAULTS too, its
 * driver has to ask the blank check first, as on an LPC55. */
#ifndef WLF_TESTS_FLASH_MODEL_H
#define WLF_TESTS_FLASH_MODEL_H

#include "winterleaf/flash.h"

enum {
  PAGE = WLF_FLASH_UNIT > 128 ? 4 * WLF_FLASH_UNIT : 512,
  PAGES = WLF_FLASH_UNIT > 128 ? 11 : 29
};
enum { FLASH_BYTES = PAGES * PAGE, UNITS = FLASH_BYTES / WLF_FLASH_UNIT };

typedef enum unit_state { ERASED, PROGRAMMED, DISTURBED, UNREADABLE } unit_state;

/* Assign one to save or restore the whole part. */
typedef struct flash_cells {
  _Alignas(WLF_FLASH_UNIT) uint8_t bytes[FLASH_BYTES];
  unit_state units[UNITS];
} flash_cells;

extern flash_cells cells;
extern const uint8_t *flash;      /* the address that the library is given */
extern const uint8_t *worn_page;  /* erasing it does nothing */
extern void (*after_write)(void); /* if set, it is called after each write and erasure */

/* Makes the part as it leaves the factory. */
void flash_reset(void);

/* Puts bytes there, as a programmer would. */
void flash_load(size_t at, const void *data, size_t size);

/* Runs `step`, and cuts the power in the write or erasure that has `position` others before it.
 * That one has then changed `eighths` of its bits. Returns false if the step ended first. */
bool flash_cut(void (*step)(void), long position, unsigned eighths);

#endif
