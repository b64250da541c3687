/* A fuzzer's input, read as choices and as edits to something genuine. Past its end it gives
 * zeroes, which change nothing: so the empty input reaches the deepest code, and needs no seeds. */
#ifndef WLF_TESTS_INPUT_H
#define WLF_TESTS_INPUT_H

#include "core/bytes.h"
#include "tests/support/fixture.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct input {
  const uint8_t *next, *end;
} input;

/* Allocated to the byte, so that the sanitiser sees any overrun. */
typedef struct buffer {
  uint8_t *bytes;
  size_t size;
} buffer;

static inline uint32_t take(input *in, unsigned bytes) {
  uint32_t value = 0;
  while (bytes-- > 0) value = value << 8 | (in->next < in->end ? *in->next++ : 0u);
  return value;
}

/* Repeats or cuts `from` to `size` bytes. */
static inline buffer resized(buffer from, size_t size) {
  buffer to = {malloc(size), size};
  CHECK(to.bytes);
  for (size_t at = 0; at < size; at += from.size) {
    memcpy(to.bytes + at, from.bytes, WLF_MIN(from.size, size - at));
  }
  return to;
}

/* `size`, or for one choice in 16 any other. */
static inline size_t take_size(input *in, size_t size) {
  return take(in, 1) % 16 == 15 ? take(in, 2) % (2 * size + 2) : size;
}

static inline void edit(input *in, buffer b) {
  for (uint32_t count = take(in, 1) % 16; count > 0 && b.size > 0; count--) {
    size_t at = take(in, 2) % b.size;
    b.bytes[at] = (uint8_t)take(in, 1);
  }
}

static inline bool same(buffer a, buffer b) {
  return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

#endif
