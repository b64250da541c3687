/* All that a freestanding build takes from outside. Where bytes are only on their way to the hash,
 * BOUNDS_ONLY checks each copy and leaves its destination as arbitrary as it was. */
#include "tests/proofs/c/any.h"

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
  READABLE(from, size), WRITABLE(to, size);
  bool is_apart = !__CPROVER_same_object(to, from) || (char *)to + size <= (char *)from ||
                  (char *)from + size <= (char *)to;
  PROVE(is_apart);
#ifndef BOUNDS_ONLY
  __CPROVER_havoc_slice(to, size);
#endif
  return to;
}

void *__builtin_memcpy(void *to, const void *from, size_t size) { return memcpy(to, from, size); }

void *memset(void *to, int byte, size_t size) {
  WRITABLE(to, size);
#ifndef BOUNDS_ONLY
  uint8_t bytes[size];
  __CPROVER_array_set(bytes, (uint8_t)byte);
  __CPROVER_array_replace((uint8_t *)to, bytes);
#endif
  return to;
}
