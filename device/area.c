#include "device/area.h"

static const uint8_t marker[3] = {'W', 'R', 2};

enum { RECORD_AT = WLF_KEY_PAGE_BYTES - sizeof(wlf_record) };
_Static_assert(RECORD_AT == 64 + 5 * WLF_MAX_N, "the record follows the longest grant");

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

static void stamp_record(wlf_contents *c) {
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
  bool in_force = c->record_page != 0 && c->tally.found && c->latest > c->tally.value;
  c->latest = WLF_MAX(c->latest, c->tally.value);
  return in_force;
}

/* A page that may hold a key never counts as empty, even if this build cannot read it. */
static wlf_status read_key(const wlf_device *d, const wlf_contents *c, wlf_grant *grant) {
  WLF_ALIGNED uint8_t bytes[RECORD_AT];
  size_t size = WLF_MIN(sizeof bytes, d->area.page_bytes);
  bool readable = wlf_read(bytes, wlf_page(d, WLF_KEY_PAGE), size);
  wlf_status status = wlf_grant_decode(d->engine, grant, bytes, size);
  wlf_wipe(bytes, sizeof bytes);
  return status == WLF_ERR_ABSENT && !readable && c->tally.found ? WLF_ERR_DAMAGED : status;
}

WLF_SELDOM wlf_status wlf_area_read(const wlf_device *d, wlf_contents *c, wlf_grant *grant) {
  size_t page_bytes = d->area.page_bytes;
  *c = (wlf_contents){0};
  if (!wlf_is_page_size(page_bytes) || page_bytes < sizeof(wlf_record) ||
      d->area.pages < WLF_FIRST_COPY_PAGE + 2) {
    return WLF_ERR_LENGTH;
  }
  wlf_tally_open(&c->tally, wlf_page(d, WLF_TALLY_PAGE), page_bytes);
  if (find_vacancy(d, c)) return WLF_ERR_ABSENT;

  wlf_status status = read_key(d, c, grant);
  if (status == WLF_OK && grant->format == 1) {
    c->record = (wlf_record){0};
    wlf_store_be64(c->record.stamp, grant->first);
    return WLF_OK;
  }
  if (status == WLF_OK) {
    if (page_bytes < WLF_KEY_PAGE_BYTES) return WLF_ERR_LENGTH;
    if (read_record(&c->record, wlf_page(d, WLF_KEY_PAGE) + RECORD_AT)) return WLF_OK;
    status = WLF_ERR_DAMAGED;
  }
  bool is_new = status == WLF_ERR_ABSENT && c->latest == 0;
  c->record = (wlf_record){.incomplete = !is_new};
  return status == WLF_ERR_LENGTH ? WLF_ERR_DAMAGED : status;
}

/* A new area gets its tally first, so that a record without one always means damage. A tally that
 * was lost comes back last, or a key could open with it. */
WLF_SELDOM bool wlf_area_vacate(const wlf_device *d, wlf_contents *c) {
  bool is_new = c->latest == 0 && wlf_is_erased(wlf_page(d, WLF_KEY_PAGE), WLF_FLASH_UNIT);
  if (is_new && !wlf_tally_raise(&c->tally, 0)) return false;
  stamp_record(c);

  /* The record that is in force stays whole. A page that cannot be written is passed by. */
  size_t pages = d->area.pages - WLF_FIRST_COPY_PAGE, page = c->record_page;
  for (size_t left = pages - (page != 0); left > 0; left--) {
    page = page == 0 || page + 1 == d->area.pages ? WLF_FIRST_COPY_PAGE : page + 1;
    if (wlf_rewrite(wlf_page(d, page), d->area.page_bytes, &c->record, sizeof c->record)) {
      c->record_page = page;
      return c->tally.found || wlf_tally_raise(&c->tally, c->latest - 1);
    }
  }
  return false;
}

WLF_SELDOM wlf_status wlf_area_occupy(const wlf_device *d, wlf_contents *c) {
  WLF_ALIGNED uint8_t bytes[WLF_KEY_PAGE_BYTES] = {0};
  stamp_record(c);
  wlf_copy(bytes + RECORD_AT, &c->record, sizeof c->record);
  wlf_status status =
      wlf_grant_encode(d->engine, &d->grant, bytes, wlf_grant_bytes(&d->grant.key.pub.params));
  if (status == WLF_OK &&
      !(wlf_rewrite(wlf_page(d, WLF_KEY_PAGE), d->area.page_bytes, bytes, sizeof bytes) &&
        wlf_tally_raise(&c->tally, c->latest))) {
    status = WLF_ERR_STORAGE;
  }
  wlf_wipe(bytes, sizeof bytes);
  return status;
}
