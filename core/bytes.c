#include "core/bytes.h"

WLF_OUTLINED uint8_t *wlf_to_byte(uint8_t *to, uint64_t x, size_t size) {
  size_t zeroes = WLF_FOR_SIZE || size < 8 ? 0 : size - 8;
  if (zeroes > 0) wlf_zero(to, zeroes);
  for (size_t i = size; i > zeroes; x >>= 8) to[--i] = (uint8_t)x;
  return to + size;
}

void wlf_wipe(void *memory, size_t size) {
  wlf_zero(memory, size);
  __asm__ volatile("" : : "r"(memory) : "memory"); /* the zeroes count as read */
}
