/* A monotonic counter is the greatest of the numbers in its pages. New ones are appended to that
 * number's page, and only once it is full is the other page erased.
 *
 * A unit holds a number and its complement. A cut write or erasure leaves bits in their erased
 * state, or the unit unreadable, so it can spoil a number but never make one. An entry is two such
 * units, so one may also decay. */
#include "device/flash.h"

enum { LOW, HIGH, NOT_LOW, NOT_HIGH, NUMBER_WORDS };
enum { ENTRY_BYTES = 2 * WLF_FLASH_UNIT, ATTEMPTS = 2 };

static inline bool is_number(const uint32_t *unit) {
  return unit[LOW] == ~unit[NOT_LOW] && unit[HIGH] == ~unit[NOT_HIGH];
}

static inline uint64_t number_in(const uint32_t *unit) {
  return (uint64_t)unit[HIGH] << 32 | unit[LOW];
}

void wlf_monotonic_open(wlf_monotonic_counter *counter, const uint8_t *pages, size_t page_bytes) {
  *counter = (wlf_monotonic_counter){.pages = pages, .page_bytes = page_bytes, .used = page_bytes};
  for (size_t page = 0; page < 2; page++) {
    for (size_t at = 0; at < page_bytes; at += WLF_FLASH_UNIT) {
      uint32_t unit[WLF_FLASH_WORDS];
      bool readable = wlf_read_unit(pages + page * page_bytes + at, unit);
      if (readable && is_number(unit)) {
        uint64_t value = number_in(unit);
        if (value >= counter->value)
          counter->found = true, counter->value = value, counter->page = page;
      }
      if (counter->found && counter->page == page && !(readable && wlf_unit_is_erased(unit))) {
        counter->used = at - at % ENTRY_BYTES + ENTRY_BYTES;
      }
    }
  }
}

static bool append(wlf_monotonic_counter *counter, uint64_t value, uint64_t complement) {
  size_t page = counter->page, at = counter->used;
  if (at >= counter->page_bytes) {
    page ^= 1, at = 0;
    wlf_flash_erase(counter->pages + page * counter->page_bytes);
  } else {
    counter->used += ENTRY_BYTES; /* whatever becomes of it */
  }
  const uint8_t *volatile entry = counter->pages + page * counter->page_bytes + at;
  if ((size_t)(entry - counter->pages) >= 2 * counter->page_bytes)
    return false; /* after a glitch */
  const uint32_t number[NUMBER_WORDS] = {(uint32_t)value, (uint32_t)(value >> 32),
                                         (uint32_t)complement, (uint32_t)(complement >> 32)};
  for (size_t done = 0; done < ENTRY_BYTES; done += WLF_FLASH_UNIT) {
    if (!wlf_program(entry + done, number, sizeof number)) return false;
  }
  counter->found = true, counter->value = value, counter->page = page,
  counter->used = at + ENTRY_BYTES;
  return true;
}

bool wlf_monotonic_raise(wlf_monotonic_counter *counter, uint64_t value) {
  return wlf_monotonic_raise_paired(counter, value, ~value);
}

bool wlf_monotonic_raise_paired(wlf_monotonic_counter *counter, uint64_t value,
                                uint64_t complement) {
  if (counter->found && value <= counter->value) return true;
  if (!wlf_is_page_size(counter->page_bytes)) return false;

  /* A write that was cut at its very start leaves a unit that reads as erased, and that a part with
   * ECC cannot program again. The next entry is untouched. */
  for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
    if (append(counter, value, complement)) return true;
  }
  return false;
}

/* The number in a unit, or 0 if it has none. */
static uint64_t number_at(const uint8_t *at) {
  uint32_t unit[WLF_FLASH_WORDS];
  return wlf_read_unit(at, unit) && is_number(unit) ? number_in(unit) : 0;
}

/* Any raise since has written one of the next entries, or has begun the other page. If it has come
 * round again, then the last entry is gone too. */
bool wlf_monotonic_is_current(const wlf_monotonic_counter *counter, const uint8_t *pages,
                              size_t page_bytes) {
  size_t used = counter->used;
  if (counter->pages != pages || counter->page_bytes != page_bytes || !counter->found ||
      counter->page > 1 || used == 0 || used > page_bytes || used % ENTRY_BYTES != 0) {
    return false;
  }
  const uint8_t *end = pages + counter->page * page_bytes + used;
  const uint8_t *other = pages + (counter->page ^ 1) * page_bytes;
  return number_at(end - WLF_FLASH_UNIT) == counter->value && number_at(other) < counter->value &&
         number_at(other + WLF_FLASH_UNIT) < counter->value &&
         wlf_is_erased(end, WLF_MIN(page_bytes - used, ATTEMPTS * ENTRY_BYTES));
}

/* A page that the number before did not go to may hold anything, so it is erased. */
void wlf_monotonic_note(const uint8_t *pages, size_t page_bytes, uint64_t value) {
  size_t at = (size_t)value % (2 * page_bytes / WLF_FLASH_UNIT) * WLF_FLASH_UNIT;
  bool follows =
      at % page_bytes != 0 && value > 1 && number_at(pages + at - WLF_FLASH_UNIT) == value - 1;
  if (!follows || !wlf_is_erased(pages + at, WLF_FLASH_UNIT)) {
    wlf_flash_erase(pages + at - at % page_bytes);
  }
  const uint32_t number[NUMBER_WORDS] = {(uint32_t)value, (uint32_t)(value >> 32), (uint32_t)~value,
                                         (uint32_t)(~value >> 32)};
  wlf_program(pages + at, number, sizeof number);
}
