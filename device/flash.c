#include "device/flash.h"

#include "core/bytes.h"

enum { WORDS = WLF_FLASH_UNIT / 4 };

static const volatile wlf_word *words(const uint8_t *at) { return (const volatile wlf_word *)at; }

bool wlf_is_erased(const uint8_t *at, size_t size) {
  uint32_t all = UINT32_MAX;
  for (size_t i = 0; i < size / 4; i++) all &= words(at)[i];
  return all == UINT32_MAX;
}

bool wlf_program(const uint8_t *at, const void *data, size_t size) {
  uint32_t unit[WORDS], difference = 0;
  for (size_t done = 0; done < size; done += sizeof unit) {
    for (size_t i = 0; i < WORDS; i++) unit[i] = UINT32_MAX;
    wlf_copy(unit, (const uint8_t *)data + done, WLF_MIN(size - done, sizeof unit));
    wlf_flash_program(at + done, unit);
    for (size_t i = 0; i < WORDS; i++) difference |= words(at + done)[i] ^ unit[i];
  }
  wlf_wipe(unit, sizeof unit);
  return difference == 0;
}

bool wlf_rewrite(const uint8_t *at, size_t page_bytes, const void *data, size_t size) {
  for (size_t done = 0; done < size; done += page_bytes) wlf_flash_erase(at + done);
  return wlf_program(at, data, size);
}
