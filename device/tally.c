/* A tally is the greatest of the records in its pages. New ones are appended to that record's page,
 * and only once it is full is the other page erased.
 *
 * A record is a number and its complement. A cut write or erasure leaves too many ones, so it can
 * spoil a record but never make one. Each is written twice, so one may also decay. */
#include "core/bytes.h"
#include "device/flash.h"

typedef struct record {
  uint32_t low, high, not_low, not_high;
} record;

enum { ENTRY_BYTES = 2 * sizeof(record) };

void wlf_tally_open(wlf_tally *tally, const uint8_t *pages, size_t page_bytes) {
  *tally = (wlf_tally){.pages = pages, .page_bytes = page_bytes, .used = page_bytes};
  for (size_t page = 0; page < 2; page++) {
    for (size_t at = 0; at < page_bytes; at += sizeof(record)) {
      const volatile wlf_word *word = (const volatile wlf_word *)(pages + page * page_bytes + at);
      record r = {word[0], word[1], word[2], word[3]};
      uint64_t value = (uint64_t)r.high << 32 | r.low;
      if (r.low == ~r.not_low && r.high == ~r.not_high && value >= tally->value) {
        tally->found = true, tally->value = value, tally->page = page;
      }
      bool erased = (r.low & r.high & r.not_low & r.not_high) == UINT32_MAX;
      if (tally->found && tally->page == page && !erased) {
        tally->used = at - at % ENTRY_BYTES + ENTRY_BYTES;
      }
    }
  }
}

bool wlf_tally_raise(wlf_tally *tally, uint64_t value) {
  if (tally->found && value <= tally->value) return true;
  size_t page = tally->page, at = tally->used;
  if (at == tally->page_bytes) {
    page ^= 1, at = 0;
    wlf_flash_erase(tally->pages + page * tally->page_bytes);
  } else {
    tally->used += ENTRY_BYTES; /* whatever becomes of it */
  }
  uint32_t low = (uint32_t)value, high = (uint32_t)(value >> 32);
  const record entry[] = {{low, high, ~low, ~high}, {low, high, ~low, ~high}};
  if (!wlf_program(tally->pages + page * tally->page_bytes + at, entry, sizeof entry)) return false;
  tally->found = true, tally->value = value, tally->page = page, tally->used = at + ENTRY_BYTES;
  return true;
}
