/* Byte strings and integers, without the C library. */
#ifndef WLF_CORE_BYTES_H
#define WLF_CORE_BYTES_H

#include "winterleaf/base.h"

#define WLF_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WLF_MAX(a, b) ((a) > (b) ? (a) : (b))
#define WLF_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* A build for size drops short cuts, and shares some functions that compilers would inline. */
#ifdef __OPTIMIZE_SIZE__
#define WLF_FOR_SIZE 1
#define WLF_OUTLINED __attribute__((noinline))
#else
#define WLF_FOR_SIZE 0
#define WLF_OUTLINED
#endif

/* Whether size_t has only 16 bits. Such a CPU verifies, but cannot count the bytes of a signer. */
#define WLF_NARROW_SIZES (SIZE_MAX < UINT32_MAX)

/* For a function that melts into constants in a build with a fixed set. */
#define WLF_FOLDED static inline __attribute__((always_inline))

/* What seldom runs is compiled for size in any build. */
#define WLF_SELDOM __attribute__((cold))

/* Small CPUs move an aligned buffer by words, several times as fast as by bytes. */
#define WLF_ALIGNED _Alignas(4)
typedef uint32_t __attribute__((may_alias)) wlf_word;

static inline bool wlf_is_aligned(const void *p) { return (uintptr_t)p % sizeof(wlf_word) == 0; }

/* Compilers need these two even of a freestanding target. There they are always called, since a
 * copy of unknown alignment would be unrolled into bytes. */
#if __STDC_HOSTED__ && !defined(WLF_ONE_FILE)
#include <string.h>
#else
void *memcpy(void *restrict to, const void *restrict from, size_t size);
void *memset(void *to, int byte, size_t size);
#endif

/* Both return the end of `to`. */
static inline uint8_t *wlf_copy(void *to, const void *from, size_t size) {
  return (uint8_t *)memcpy(to, from, size) + size;
}

static inline uint8_t *wlf_zero(void *to, size_t size) {
  return (uint8_t *)memset(to, 0, size) + size;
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

static inline uint16_t wlf_load_le16(const uint8_t *p) {
  return (uint16_t)(p[0] | (unsigned)p[1] << 8);
}

static inline uint32_t wlf_load_le32(const uint8_t *p) {
  return __builtin_bswap32(wlf_load_be32(p));
}

static inline uint64_t wlf_load_le64(const uint8_t *p) {
  return __builtin_bswap64(wlf_load_be64(p));
}

/* A word as it lies in memory, to or from its little-endian value. */
static inline uint32_t wlf_le32(uint32_t x) {
  return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? x : __builtin_bswap32(x);
}

static inline void wlf_store_be32(uint8_t *p, uint32_t x) {
  p[0] = (uint8_t)(x >> 24), p[1] = (uint8_t)(x >> 16), p[2] = (uint8_t)(x >> 8), p[3] = (uint8_t)x;
}

static inline void wlf_store_be64(uint8_t *p, uint64_t x) {
  wlf_store_be32(p, (uint32_t)(x >> 32));
  wlf_store_be32(p + 4, (uint32_t)x);
}

static inline void wlf_store_le16(uint8_t *p, uint16_t x) {
  p[0] = (uint8_t)x, p[1] = (uint8_t)(x >> 8);
}

static inline void wlf_store_le32(uint8_t *p, uint32_t x) {
  wlf_store_be32(p, __builtin_bswap32(x));
}

static inline void wlf_store_le64(uint8_t *p, uint64_t x) {
  wlf_store_be64(p, __builtin_bswap64(x));
}

/* RFC 8391's toByte(x, size). Returns the end of `to`. */
uint8_t *wlf_to_byte(uint8_t *to, uint64_t x, size_t size);

#endif
