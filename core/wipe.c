#include "core/bytes.h"

void wlf_wipe(void *memory, size_t size) {
  wlf_zero(memory, size);
  __asm__ volatile("" : : "r"(memory) : "memory"); /* the zeroes count as read */
}
