#include "device/area.h"

#include "core/device_key.h"
#include "core/set.h"

static const uint8_t marker[3] = {'W', 'R', 2};

enum { RECORD_AT = WLF_KEY_PAGE_BYTES - sizeof(wlf_record) };
_Static_assert(RECORD_AT == 64 + 5 * WLF_MAX_N, "the record follows the longest stored");

static uint32_t crc32(const uint8_t *bytes, size_t size) {
  uint32_t crc = UINT32_MAX;
  for (size_t i = 0; i < size; i++) {
    crc ^= bytes[i];
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? UINT32_C(0xEDB88320) : 0);
  }
  return ~crc;
}

WLF_SELDOM void wlf_append_crc(void *bytes, size_t size) {
  wlf_store_be32((uint8_t *)bytes + size - 4, crc32(bytes, size - 4));
}

WLF_SELDOM bool wlf_has_crc(const void *bytes, size_t size) {
  return wlf_load_be32((const uint8_t *)bytes + size - 4) == crc32(bytes, size - 4);
}

static bool read_record(wlf_record *record, const uint8_t *at) {
  return wlf_read(record->marker, at, sizeof marker) &&
         wlf_equal(record->marker, marker, sizeof marker) && wlf_read(record, at, sizeof *record) &&
         wlf_has_crc(record, sizeof *record);
}

static bool is_of_area(const wlf_record *record, const wlf_area *area) {
  return wlf_load_be32(record->page_bytes) == area->page_bytes &&
         wlf_load_be32(record->pages) == area->pages;
}

static void stamp_record(const wlf_device *d, wlf_contents *c) {
  wlf_store_be32(c->record.page_bytes, (uint32_t)d->area.page_bytes);
  wlf_store_be32(c->record.pages, (uint32_t)d->area.pages);
  wlf_copy(c->record.marker, marker, sizeof marker);
  wlf_store_be64(c->record.stamp, ++c->latest);
  wlf_append_crc(&c->record, sizeof c->record);
}

/* Finds the latest record among the copies, and returns whether it is in force. */
static bool find_vacancy(const wlf_device *d, wlf_contents *c) {
  for (size_t page = WLF_FIRST_COPY_PAGE; page < d->area.pages; page++) {
    wlf_record record;
    if (!read_record(&record, wlf_page(d, page)) || wlf_load_be64(record.stamp) < c->latest)
      continue;
    c->record = record, c->record_page = page, c->latest = wlf_load_be64(record.stamp);
  }
  bool in_force = c->record_page != 0 && c->monotonic.found && c->latest > c->monotonic.value;
  c->latest = WLF_MAX(c->latest, c->monotonic.value);
  return in_force;
}

/* A page that may hold a key never counts as empty, even if this build cannot read it. */
static wlf_status read_key(const wlf_device *d, const wlf_contents *c, wlf_device_key *stored) {
  WLF_ALIGNED uint8_t bytes[RECORD_AT];
  size_t size = WLF_MIN(sizeof bytes, d->area.page_bytes);
  bool readable = wlf_read(bytes, wlf_page(d, WLF_KEY_PAGE), size);
  wlf_status status = wlf_device_key_decode(d->engine, stored, bytes, size);
  wlf_wipe(bytes, sizeof bytes);
  return status == WLF_ERR_ABSENT && !readable && c->monotonic.found ? WLF_ERR_DAMAGED : status;
}

/* Format 1 does not store the size of a page. If that has changed and the monotonic counter reads
 * too low, the true count lies elsewhere in the area. */
static bool has_stray_count(const wlf_device *d, uint64_t count, uint64_t end) {
  const uint8_t *last = wlf_page(d, d->area.pages);
  for (const uint8_t *at = d->area.start; at < last; at += 2 * WLF_FLASH_UNIT) {
    wlf_monotonic_counter entry;
    wlf_monotonic_open(&entry, at, WLF_FLASH_UNIT);
    if (count < entry.value && entry.value <= end) return true;
  }
  return false;
}

/* Gives the record of a key that has been read. */
static wlf_status read_key_record(const wlf_device *d, wlf_contents *c,
                                  const wlf_device_key *stored) {
  if (stored->format == 1) {
    c->record = (wlf_record){0};
    wlf_store_be64(c->record.stamp, stored->first);
    return has_stray_count(d, c->monotonic.value, stored->end) ? WLF_ERR_LENGTH : WLF_OK;
  }
  if (!read_record(&c->record, wlf_page(d, WLF_KEY_PAGE) + RECORD_AT)) return WLF_ERR_DAMAGED;
  return is_of_area(&c->record, &d->area) ? WLF_OK : WLF_ERR_LENGTH;
}

WLF_SELDOM wlf_status wlf_area_read(const wlf_device *d, wlf_contents *c, wlf_device_key *stored) {
  *c = (wlf_contents){0};
  if (!wlf_area_is_fit(&d->area)) return WLF_ERR_LENGTH;
  wlf_monotonic_open(&c->monotonic, wlf_page(d, WLF_COUNTER_PAGE), d->area.page_bytes);
  bool seems_vacant = find_vacancy(d, c);
  if (seems_vacant && is_of_area(&c->record, &d->area)) return WLF_ERR_ABSENT;

  wlf_status status = read_key(d, c, stored);
  if (status == WLF_ERR_LENGTH) status = WLF_ERR_DAMAGED;
  if (status == WLF_OK) status = seems_vacant ? WLF_ERR_LENGTH : read_key_record(d, c, stored);
  if (status == WLF_OK) return WLF_OK;
  bool is_new = status == WLF_ERR_ABSENT && c->latest == 0;
  c->record = (wlf_record){.incomplete = !is_new};
  return status;
}

/* A new area gets its monotonic counter first, so that a record without one always means damage. A
 * monotonic counter that was lost comes back last, or a key could open with it. */
WLF_SELDOM bool wlf_area_vacate(const wlf_device *d, wlf_contents *c, size_t end_page) {
  bool is_new = c->latest == 0 && wlf_is_erased(wlf_page(d, WLF_KEY_PAGE), WLF_FLASH_UNIT);
  if (is_new && !wlf_monotonic_raise(&c->monotonic, 0)) return false;
  stamp_record(d, c);

  /* The record that is in force stays whole. A page that cannot be written is passed by. */
  size_t page = c->record_page < end_page ? c->record_page : 0;
  for (size_t left = end_page - WLF_FIRST_COPY_PAGE - (page != 0); left > 0; left--) {
    page = page == 0 || page + 1 == end_page ? WLF_FIRST_COPY_PAGE : page + 1;
    if (wlf_rewrite(wlf_page(d, page), d->area.page_bytes, &c->record, sizeof c->record)) {
      c->record_page = page;
      return c->monotonic.found || wlf_monotonic_raise(&c->monotonic, c->latest - 1);
    }
  }
  return false;
}

WLF_SELDOM wlf_status wlf_area_write_key(wlf_device *d, wlf_contents *c) {
  WLF_ALIGNED uint8_t bytes[WLF_KEY_PAGE_BYTES] = {0};
  stamp_record(d, c);
  wlf_copy(bytes + RECORD_AT, &c->record, sizeof c->record);
  wlf_status status = wlf_device_key_encode(d->engine, &d->stored, bytes,
                                            wlf_device_key_bytes(&d->stored.key.pub.params));
  if (status == WLF_OK &&
      !wlf_rewrite(wlf_page(d, WLF_KEY_PAGE), d->area.page_bytes, bytes, sizeof bytes)) {
    status = WLF_ERR_STORAGE;
  }
  if (status == WLF_OK) status = wlf_device_key_decode(d->engine, &d->stored, bytes, sizeof bytes);
  wlf_wipe(bytes, sizeof bytes);
  return status;
}

bool wlf_area_holds_key(const wlf_device *d) {
  WLF_ALIGNED uint8_t bytes[64 + 4 * WLF_VALUE_BYTES]; /* all but the MAC */
  const uint8_t *page = wlf_page(d, WLF_KEY_PAGE);
  wlf_read(bytes, page, sizeof bytes); /* what cannot be read is zero, or lies past a short key */
  bool holds = wlf_device_key_matches(&d->stored, bytes, sizeof bytes);
  wlf_wipe(bytes, sizeof bytes);
  if (!holds || d->stored.format == 1) return holds && d->offset == 0;

  WLF_ALIGNED wlf_record record;
  return wlf_read(&record, page + RECORD_AT, offsetof(wlf_record, id)) &&
         is_of_area(&record, &d->area) &&
         wlf_load_be64(record.stamp) == d->stored.first + d->offset;
}
