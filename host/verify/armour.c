#include "host/verify/armour.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "host/verify/text.h"

enum { LABEL_BYTES = 40, NOT_TEXT = 0 };

/* `high` is the place of a unit's high byte. */
static uint32_t next_utf16(const uint8_t **at, const uint8_t *end, int high) {
  uint32_t units[2];
  for (int i = 0; i < 2 && end - *at >= 2; i++) {
    units[i] = (uint32_t)(*at)[high] << 8 | (*at)[!high];
    *at += 2;
    if (i == 1) return units[1] >> 10 == 0xdc00 >> 10 ? 0x10000 : NOT_TEXT;
    if (units[0] >> 10 != 0xd800 >> 10) return units[0];
  }
  return NOT_TEXT;
}

/* Whether the file is UTF-8, or UTF-16 with a byte order mark, without control characters.
 * Unless `ascii` is NULL, the text goes there, with ? for what ASCII lacks. */
static bool read_text(span file, char *ascii) {
  const uint8_t *at = file.bytes, *end = at + file.size;
  bool little = strncmp((const char *)at, "\xff\xfe", 2) == 0;
  bool wide = little || strncmp((const char *)at, "\xfe\xff", 2) == 0;
  at += wide ? 2 : strncmp((const char *)at, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  while (at < end) {
    uint32_t c = wide ? next_utf16(&at, end, little) : next_character(&at);
    bool is_control = c < ' ' && !isspace((int)c) && c != 0x1a; /* that ends a file of DOS */
    if (is_control || is_surrogate(c)) return false;
    if (ascii) *ascii++ = c < 0x80 ? (char)c : '?';
  }
  if (ascii) *ascii = '\0';
  return true;
}

/* Either alphabet, with or without padding. `out` may overlap the text from below. */
static const char *decode_base64(const char *at, const char *end, span *out) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  static const char damaged[] = "its text is not PEM, hex or base64, or is damaged";
  unsigned bits = 0, count = 0;
  while (end > at && (isspace(end[-1]) || end[-1] == '=')) end--;
  for (out->size = 0; at < end; at++) {
    if (isspace(*at)) continue;
    const char *digit = strchr(digits, *at == '-' ? '+' : *at == '_' ? '/' : *at);
    if (!digit) return damaged;
    bits = bits << 6 | (unsigned)(digit - digits), count += 6;
    if (count >= 8) out->bytes[out->size++] = (uint8_t)(bits >> (count -= 8));
  }
  return count == 6 ? damaged : NULL;
}

/* Returns where the digits start, or NULL if the text is not hex. */
static const char *find_hex(const char *text) {
  text += strspn(text, " \t\n\v\f\r:");
  if (strncasecmp(text, "0x", 2) == 0) text += 2;
  return text[strspn(text, " \t\n\v\f\r:0123456789abcdefABCDEF")] == '\0' ? text : NULL;
}

static const char *decode_hex(const char *at, span *out) {
  unsigned bits = 0, count = 0;
  for (out->size = 0; *at; at++) {
    if (!isxdigit(*at)) continue;
    bits = bits << 4 | (unsigned)(isdigit(*at) ? *at - '0' : tolower(*at) - 'a' + 10);
    if (++count % 2 == 0) out->bytes[out->size++] = (uint8_t)bits;
  }
  return count % 2 ? "its hex has an odd number of digits, so it may be cut short" : NULL;
}

/* -----BEGIN LABEL----- or -----END LABEL-----, anywhere in a line and in any letter case. */
typedef struct boundary {
  const char *start, *end;
  bool begins;
  char label[LABEL_BYTES + 1];
} boundary;

static bool find_boundary(const char *text, boundary *found) {
  for (; *text; text++) {
    found->begins = strncasecmp(text, "-----BEGIN ", 11) == 0;
    if (!found->begins && strncasecmp(text, "-----END ", 9) != 0) continue;
    const char *at = text + (found->begins ? 11 : 9);
    size_t size = 0;
    while (size < LABEL_BYTES && (isalnum(*at) || *at == ' ')) {
      found->label[size++] = (char)toupper(*at++);
    }
    found->label[size] = '\0';
    if (size == 0 || strncmp(at, "-----", 5) != 0) continue;
    found->start = text, found->end = at + 5;
    return true;
  }
  return false;
}

/* A key that is commented out is no longer trusted. */
static void blank_comments(char *text) {
  while ((text = strchr(text, '#'))) memset(text, ' ', strcspn(text, "\r\n"));
}

/* Whether a line is a whole key in hex, which would otherwise be passed over. */
static bool has_hex_key(const char *text) {
  while (*(text += strspn(text, " \t\r\n"))) {
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (digits >= 104 && (!text[digits] || isspace(text[digits]) || text[digits] == '-'))
      return true;
    text += strcspn(text, "\r\n");
  }
  return false;
}

static const char *read_pem(span file, block_reader *read, void *user) {
  span block = {file.bytes, 0};
  boundary begin, end;
  blank_comments((char *)file.bytes);
  if (!find_boundary((char *)file.bytes, &begin)) return "its PEM is all commented out";
  if (has_hex_key((char *)file.bytes)) return "it has hex beside PEM. Make all of it PEM";
  for (const char *at = (char *)file.bytes; find_boundary(at, &begin); at = end.end) {
    if (!begin.begins || !find_boundary(begin.end, &end) || end.begins) {
      return "its PEM block lacks its BEGIN or END line, so it may be cut short";
    }
    block.bytes += block.size;
    const char *refusal = decode_base64(begin.end, end.start, &block);
    if (refusal || (refusal = read(user, begin.label, block))) return refusal;
  }
  return NULL;
}

const char *unwrap(span file, block_reader *read, void *user) {
  if (!read_text(file, NULL)) return read(user, "", file);
  char *text = (char *)file.bytes;
  read_text(file, text);
  if (find_boundary(text, &(boundary){0})) return read_pem(file, read, user);
  const char *hex = find_hex(text);
  const char *refusal = hex ? decode_hex(hex, &file) : decode_base64(text, strchr(text, 0), &file);
  return refusal ? refusal : read(user, "", file);
}
