/* Byte strings and integers, without the C library. */
#ifndef WLF_CORE_BYTES_H
#define WLF_CORE_BYTES_H

#include "winterleaf/base.h"

#define WLF_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WLF_MAX(a, b) ((a) > (b) ? (a) : (b))
#define WLF_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Compilers need these two even of a freestanding target. Both return the end of `to`. */
static inline uint8_t *wlf_copy(void *to, const void *from, size_t size) {
  return (uint8_t *)__builtin_memcpy(to, from, size) + size;
}

static inline uint8_t *wlf_zero(void *to, size_t size) {
  return (uint8_t *)__builtin_memset(to, 0, size) + size;
}

/* Takes the same time wherever the strings differ. */
static inline bool wlf_equal(const uint8_t *a, const uint8_t *b, size_t size) {
  uint8_t difference = 0;
  for (size_t i = 0; i < size; i++) difference |= a[i] ^ b[i];
  return difference == 0;
}

static inline uint32_t wlf_load_be32(const uint8_t *p) {
  return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

static inline uint64_t wlf_load_be64(const uint8_t *p) {
  return (uint64_t)wlf_load_be32(p) << 32 | wlf_load_be32(p + 4);
}

static inline uint32_t wlf_load_le32(const uint8_t *p) {
  return __builtin_bswap32(wlf_load_be32(p));
}

static inline uint64_t wlf_load_le64(const uint8_t *p) {
  return __builtin_bswap64(wlf_load_be64(p));
}

static inline void wlf_store_be32(uint8_t *p, uint32_t x) {
  p[0] = (uint8_t)(x >> 24), p[1] = (uint8_t)(x >> 16), p[2] = (uint8_t)(x >> 8), p[3] = (uint8_t)x;
}

static inline void wlf_store_be64(uint8_t *p, uint64_t x) {
  wlf_store_be32(p, (uint32_t)(x >> 32));
  wlf_store_be32(p + 4, (uint32_t)x);
}

static inline void wlf_store_le32(uint8_t *p, uint32_t x) {
  wlf_store_be32(p, __builtin_bswap32(x));
}

static inline void wlf_store_le64(uint8_t *p, uint64_t x) {
  wlf_store_be64(p, __builtin_bswap64(x));
}

/* RFC 8391's toByte(x, size). Returns the end of `to`. */
static inline uint8_t *wlf_to_byte(uint8_t *to, uint64_t x, size_t size) {
  wlf_zero(to, size);
  for (size_t i = size; i > 0 && x != 0; x >>= 8) to[--i] = (uint8_t)x;
  return to + size;
}

#endif
