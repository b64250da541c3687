/* The text around binary data: PEM, hex and base64, by the rules of formats/armour.py. */
#ifndef WLF_VERIFY_ARMOUR_H
#define WLF_VERIFY_ARMOUR_H

#include <stddef.h>
#include <stdint.h>

typedef struct span {
  uint8_t *bytes;
  size_t size;
} span;

/* `label` is a PEM label in upper case, or "". Returns NULL, or why the file is refused. */
typedef const char *block_reader(void *user, const char *label, span block);

/* Gives `read` each PEM block of a file, or else its whole content. A zero must follow the file.
 * It is decoded in place, each block behind the last. Returns NULL, or why the file is refused. */
const char *unwrap(span file, block_reader *read, void *user);

#endif
