/* Writing and reading the parts of a parameter set's name. */
#ifndef WLF_CORE_NAMES_H
#define WLF_CORE_NAMES_H

#include "core/bytes.h"

/* These two end the text, and return that end. */
static inline char *wlf_put_text(char *at, const char *text) {
  while ((*at = *text++) != '\0') at++;
  return at;
}

static inline char *wlf_put_number(char *at, unsigned number) {
  for (unsigned place = 100; place > 0; place /= 10) {
    if (number >= place) *at++ = (char)('0' + number / place % 10);
  }
  return wlf_put_text(at, "");
}

/* Moves past `upper` if the text starts with it, in any letter case. */
static inline bool wlf_take_text(const char **text, const char *upper) {
  const char *at = *text;
  for (; *upper != '\0'; at++, upper++) {
    if ((*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at) != *upper) return false;
  }
  *text = at;
  return true;
}

/* Moves past up to three digits. With none it gives 0, which no field allows. */
static inline unsigned wlf_take_number(const char **text) {
  unsigned number = 0;
  for (int i = 0; i < 3 && **text >= '0' && **text <= '9'; i++) {
    number = 10 * number + (unsigned)(*(*text)++ - '0');
  }
  return number;
}

#endif
