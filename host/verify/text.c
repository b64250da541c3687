#include "host/verify/text.h"

#include <string.h>

#include "core/bytes.h"

uint32_t next_character(const uint8_t **text) {
  static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
  const uint8_t *at = (*text)++;
  if (*at < 0x80) return *at;
  unsigned more = *at >= 0xf0 ? 3 : *at >= 0xe0 ? 2 : 1, taken = 0;
  uint32_t c = *at & (0x3fu >> more);
  while (taken < more && (at[taken + 1] & 0xc0) == 0x80) c = c << 6 | (at[++taken] & 0x3f);
  bool is_whole = *at >= 0xc0 && *at < 0xf8 && taken == more;
  if (!is_whole || c < least[more] || c > 0x10ffff || is_surrogate(c)) return 0xdc00u + *at;
  *text += more;
  return c;
}

/* Controls, unusual spaces, line separators and the marks that reorder text. */
static bool is_hidden(uint32_t c) {
  static const uint16_t ranges[][2] = {{0, 0x1f},        {0x7f, 0xa0},     {0xad, 0xad},
                                       {0x61c, 0x61c},   {0x2000, 0x200f}, {0x2028, 0x202f},
                                       {0x205f, 0x206f}, {0x3000, 0x3000}, {0xfeff, 0xfeff}};
  for (size_t i = 0; i < WLF_COUNT(ranges); i++) {
    if (c >= ranges[i][0] && c <= ranges[i][1]) return true;
  }
  return is_surrogate(c);
}

/* Writes \ and a letter, if `c` is one of `characters`. */
static bool put_short_escape(unsigned c, const char *characters, const char *letters, FILE *to) {
  const char *found = c < 0x80 ? strchr(characters, (int)c) : NULL;
  if (found) fprintf(to, "\\%c", letters[found - characters]);
  return found != NULL;
}

void put_printable(const char *text, FILE *to) {
  for (const uint8_t *at = (const uint8_t *)text; *at;) {
    const uint8_t *start = at;
    unsigned c = next_character(&at);
    if (!is_hidden(c)) {
      fwrite(start, 1, (size_t)(at - start), to);
    } else if (!put_short_escape(c, "\t\n\r", "tnr", to)) {
      fprintf(to, c < 0x100 ? "\\x%02x" : "\\u%04x", c);
    }
  }
}

void put_json_string(const char *text, FILE *to) {
  fputc('"', to);
  for (const uint8_t *at = (const uint8_t *)text; *at;) {
    unsigned c = next_character(&at);
    if (put_short_escape(c, "\"\\\b\f\t\n\r", "\"\\bftnr", to)) continue;
    if (c > 0xffff) {
      fprintf(to, "\\u%04x\\u%04x", 0xd800 + ((c - 0x10000) >> 10), 0xdc00 + (c & 0x3ff));
    } else {
      fprintf(to, c >= ' ' && c <= '~' ? "%c" : "\\u%04x", c);
    }
  }
  fputc('"', to);
}
