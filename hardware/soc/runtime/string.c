/* The two functions that compilers need even of a freestanding target. */
#include "core/bytes.h"
#include "engines/unroll.h"

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
  uint8_t *t = to, *end = t + size;
  const uint8_t *f = from;
  if (!WLF_FOR_SIZE && wlf_is_aligned(t) && wlf_is_aligned(f)) {
    for (uint32_t words[8]; end - t >= 32; t += 32, f += 32) {
  UNROLLED for (int i = 0; i < 8; i++) words[i] = ((const wlf_word *)f)[i];
      UNROLLED for (int i = 0; i < 8; i++) ((wlf_word *)t)[i] = words[i];
    }
    for (; end - t >= 4; t += 4, f += 4) *(wlf_word *)t = *(const wlf_word *)f;
  }
  while (t < end) *t++ = *f++;
  return to;
}

void *memset(void *to, int byte, size_t size) {
  uint8_t *t = to, *end = t + size;
  if (!WLF_FOR_SIZE && size >= 8) {
    uint32_t word = (uint8_t)byte * 0x01010101u;
    while (!wlf_is_aligned(t)) *t++ = (uint8_t)byte;
    for (; end - t >= 16; t += 16) {
      UNROLLED for (int i = 0; i < 4; i++) ((wlf_word *)t)[i] = word;
    }
    for (; end - t >= 4; t += 4) *(wlf_word *)t = word;
  }
  while (t < end) *t++ = (uint8_t)byte;
  return to;
}
