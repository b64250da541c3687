#include "device/flash.h"

#ifdef WLF_FLASH_READ_FAULTS
bool wlf_read(void *to, const uint8_t *from, size_t size) {
  uint32_t unit[WLF_FLASH_WORDS];
  bool readable = true;
  for (size_t count; size > 0; from += count, size -= count) {
    size_t skipped = (uintptr_t)from % sizeof unit;
    count = WLF_MIN(size, sizeof unit - skipped);
    if (!wlf_read_unit(from - skipped, unit)) readable = false, wlf_zero(unit, sizeof unit);
    to = wlf_copy(to, (const uint8_t *)unit + skipped, count);
  }
  wlf_wipe(unit, sizeof unit);
  return readable;
}
#endif

bool wlf_is_erased(const uint8_t *at, size_t size) {
  uint32_t unit[WLF_FLASH_WORDS];
  bool erased = true;
  for (size_t done = 0; done < size && erased; done += sizeof unit) {
    erased = wlf_read_unit(at + done, unit) && wlf_unit_is_erased(unit);
  }
  wlf_wipe(unit, sizeof unit);
  return erased;
}

bool wlf_mark(const uint8_t *at) {
  uint32_t unit[WLF_FLASH_WORDS];
  memset(unit, WLF_FLASH_ERASED ^ 0xFF, sizeof unit);
  wlf_flash_program(at, unit);
  return !wlf_is_erased(at, sizeof unit);
}

bool wlf_program(const uint8_t *at, const void *data, size_t size) {
  uint32_t unit[WLF_FLASH_WORDS], stored[WLF_FLASH_WORDS], difference = 0;
  for (size_t done = 0; done < size; done += sizeof unit) {
    if (size - done < sizeof unit) memset(unit, WLF_FLASH_ERASED, sizeof unit);
    wlf_copy(unit, (const uint8_t *)data + done, WLF_MIN(size - done, sizeof unit));
    wlf_flash_program(at + done, unit);
    difference |= !wlf_read_unit(at + done, stored);
    for (size_t i = 0; i < WLF_FLASH_WORDS; i++) difference |= stored[i] ^ unit[i];
  }
  wlf_wipe(unit, sizeof unit), wlf_wipe(stored, sizeof stored);
  return difference == 0;
}

bool wlf_rewrite(const uint8_t *at, size_t page_bytes, const void *data, size_t size) {
  for (size_t done = 0; done < size; done += page_bytes) wlf_flash_erase(at + done);
  return wlf_program(at, data, size);
}
