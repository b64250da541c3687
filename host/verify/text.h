/* UTF-8, and printing text that users chose. */
#ifndef WLF_VERIFY_TEXT_H
#define WLF_VERIFY_TEXT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Moves past one character, or past one byte that is no UTF-8. As in Python, such a byte becomes
 * the surrogate U+DC00 + byte. The text must end with a zero. */
uint32_t next_character(const uint8_t **text);

static inline bool is_surrogate(uint32_t c) { return c >= 0xd800 && c <= 0xdfff; }

/* Escapes what could break a line or steer a terminal. */
void put_printable(const char *text, FILE *to);

/* Writes a JSON string, in ASCII. */
void put_json_string(const char *text, FILE *to);

#endif
