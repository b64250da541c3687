#define _DEFAULT_SOURCE
#include "tests/device/flash_model.h"

#include <setjmp.h>
#include <sys/mman.h>

#include "tests/support/fixture.h"

#ifdef WLF_FLASH_READ_FAULTS
enum { HAS_ECC = true };
#else
enum { HAS_ECC = false };
#endif

flash_cells cells;
const uint8_t *flash, *worn_page;
void (*after_write)(void);

static long writes_left = -1;
static unsigned tear;
static jmp_buf power_cut;

void flash_reset(void) {
  if (!flash) {
    flash = HAS_ECC ? mmap(NULL, FLASH_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                    : cells.bytes;
  }
  memset(cells.bytes, WLF_FLASH_ERASED, sizeof cells.bytes);
  memset(cells.units, ERASED, sizeof cells.units);
}

void flash_load(size_t at, const void *data, size_t size) {
  memcpy(cells.bytes + at, data, size);
  for (size_t i = at; i < at + size; i++) {
    if (cells.bytes[i] != WLF_FLASH_ERASED) cells.units[i / WLF_FLASH_UNIT] = PROGRAMMED;
  }
}

bool flash_cut(void (*step)(void), long position, unsigned eighths) {
  writes_left = position, tear = eighths;
  if (setjmp(power_cut) != 0) return true;
  step();
  writes_left = -1;
  return false;
}

static size_t offset_of(const uint8_t *address, size_t alignment) {
  size_t at = (size_t)(address - flash);
  CHECK(at % alignment == 0 && at < FLASH_BYTES);
  return at;
}

static bool is_torn(void) { return writes_left == 0 && tear < 8; }

/* Moves a cell towards a value: all the way, unless the power is failing. */
static void drive(size_t at, unsigned value) {
  unsigned reached = is_torn() ? 0 : 0xff;
  for (int i = 0; i < 8 && is_torn(); i++) reached |= (unsigned)((unsigned)rand() % 8 < tear) << i;
  cells.bytes[at] = (uint8_t)((cells.bytes[at] & ~reached) | (value & reached));
}

static void end_write(void) {
  if (after_write) after_write();
  if (writes_left >= 0 && writes_left-- == 0) longjmp(power_cut, 1);
}

void wlf_flash_erase(const uint8_t *page) {
  size_t at = offset_of(page, PAGE);
  for (size_t i = at; i < at + PAGE && page != worn_page; i++) {
    unit_state *state = &cells.units[i / WLF_FLASH_UNIT];
    drive(i, WLF_FLASH_ERASED);
    if (i % WLF_FLASH_UNIT != 0) continue;
    if (!is_torn()) {
      *state = ERASED;
    } else if (tear > 0) {
      *state = HAS_ECC && rand() % 4 != 0 ? UNREADABLE : DISTURBED;
    }
  }
  end_write();
}

void wlf_flash_program(const uint8_t *to, const uint32_t unit[WLF_FLASH_UNIT / 4]) {
  size_t at = offset_of(to, WLF_FLASH_UNIT);
  unit_state *state = &cells.units[at / WLF_FLASH_UNIT];
  bool is_worn = flash + at / PAGE * PAGE == worn_page;
  CHECK(is_worn || *state == ERASED || *state == DISTURBED);
  for (size_t i = 0; i < WLF_FLASH_UNIT; i++) {
    unsigned old = cells.bytes[at + i], wanted = ((const uint8_t *)unit)[i];
    CHECK(is_worn || old == WLF_FLASH_ERASED);
    drive(at + i, WLF_FLASH_ERASED ? old & wanted : old | wanted);
  }
  if (HAS_ECC && (*state != ERASED || (is_torn() && tear > 0 && rand() % 4 != 0))) {
    *state = UNREADABLE;
  } else {
    *state = is_torn() ? DISTURBED : PROGRAMMED;
  }
  end_write();
}

#ifdef WLF_FLASH_READ_FAULTS
/* What a load gives. One that faults gives what would mislead most: the cells, as they are. */
static bool load(size_t at, uint32_t *unit) {
  unit_state state = cells.units[at / WLF_FLASH_UNIT];
  memcpy(unit, cells.bytes + at, WLF_FLASH_UNIT);
#ifdef ERASED_READ_FAULTS
  return state == PROGRAMMED;
#else
  return state != UNREADABLE;
#endif
}

bool wlf_flash_read(const uint8_t *from, uint32_t unit[WLF_FLASH_UNIT / 4]) {
  size_t at = offset_of(from, WLF_FLASH_UNIT);
#ifdef ERASED_READ_FAULTS
  if (cells.units[at / WLF_FLASH_UNIT] == ERASED) {
    memset(unit, WLF_FLASH_ERASED, WLF_FLASH_UNIT);
    return true;
  }
#endif
  return load(at, unit);
}
#endif
