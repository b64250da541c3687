/* Giving a device its key, and taking it away. */
#include "core/device_key.h"
#include "core/set.h"
#include "device/keeper.h"

static bool is_of_key(const wlf_spent *spent, const wlf_device_key *stored) {
  return wlf_equal(spent->pub_seed, stored->key.pub.pub_seed, sizeof spent->pub_seed);
}

static bool was_spent(const wlf_record *record, const wlf_device_key *stored) {
  for (const wlf_spent *s = record->spent; s < record->spent + WLF_REMEMBERED_KEYS; s++) {
    bool overlaps = stored->first < wlf_load_be64(s->end) && wlf_load_be64(s->first) < stored->end;
    if (overlaps && is_of_key(s, stored)) return true;
  }
  return false;
}

/* A key has one entry, which spans all its ranges. A new key pushes the oldest one out. */
static void remember(wlf_record *record, const wlf_device_key *stored) {
  size_t at = 0;
  while (at + 1 < WLF_REMEMBERED_KEYS && !is_of_key(&record->spent[at], stored)) at++;
  uint64_t first = wlf_load_be64(record->spent[at].first),
           end = wlf_load_be64(record->spent[at].end);
  if (!is_of_key(&record->spent[at], stored)) {
    if (end != 0) record->incomplete = true;
    first = stored->first, end = stored->end;
  }
  for (; at > 0; at--) record->spent[at] = record->spent[at - 1];
  wlf_copy(record->spent[0].pub_seed, stored->key.pub.pub_seed, sizeof record->spent[0].pub_seed);
  wlf_store_be64(record->spent[0].first, WLF_MIN(first, stored->first));
  wlf_store_be64(record->spent[0].end, WLF_MAX(end, stored->end));
}

/* Leaves an open key as it is. */
static wlf_status check_vacant(const wlf_device *d, wlf_contents *contents) {
  wlf_device_key present;
  if (d->area.page_bytes < WLF_KEY_PAGE_BYTES) return WLF_ERR_LENGTH;
  wlf_status status = wlf_area_read(d, contents, &present);
  wlf_wipe(&present, sizeof present);
  if (status != WLF_ERR_ABSENT) return status == WLF_ERR_LENGTH ? status : WLF_ERR_ARGUMENT;
  return contents->latest >> 63 ? WLF_ERR_EXHAUSTED
                                : WLF_OK; /* the monotonic counter must never wrap */
}

/* Ends the vacancy and opens the key that has been written, unless something has failed. */
static wlf_status commit(wlf_device *d, wlf_contents *contents, wlf_status status) {
  if (status == WLF_OK && !wlf_monotonic_raise(&contents->monotonic, contents->latest)) {
    status = WLF_ERR_STORAGE;
  }
  wlf_device_close(d);
  return status == WLF_OK ? wlf_device_open(d) : status;
}

WLF_SELDOM wlf_status wlf_device_generate(wlf_device *d, const wlf_params *params, unsigned k,
                                          wlf_entropy entropy, void *user) {
  const wlf_params *p = wlf_known(params);
  uint8_t seeds[3 * WLF_VALUE_BYTES];
  const wlf_keeper *keeper = wlf_keeper_of(d);
  wlf_private_key *key = &d->stored.key;
  wlf_contents contents;
  wlf_status status = wlf_is_stateless(p) ? WLF_ERR_UNSUPPORTED : check_vacant(d, &contents);
  if (status != WLF_OK) return status;
  d->stored = (wlf_device_key){.end = wlf_capacity(p), .k = k};
  status = entropy(user, seeds, wlf_seed_bytes(p))
               ? wlf_private_key_init(key, params, WLF_SP800_208, seeds, wlf_seed_bytes(p))
               : WLF_ERR_CANCELLED;
  wlf_wipe(seeds, sizeof seeds);
  if (status == WLF_OK && was_spent(&contents.record, &d->stored)) status = WLF_ERR_REUSE;
  if (status == WLF_OK) status = wlf_lay_out(d);
  if (status == WLF_OK && !keeper->make_room(d, &contents)) status = WLF_ERR_STORAGE;
  if (status == WLF_OK) status = wlf_keygen(d->engine, key, d->paths);
  if (status == WLF_OK) status = keeper->prepare(d, 0);
  if (status == WLF_OK) status = wlf_area_write_key(d, &contents);
  if (status == WLF_OK) status = keeper->check(d, 0);
  return commit(d, &contents, status);
}

WLF_SELDOM wlf_status wlf_device_id(wlf_device *d, wlf_entropy entropy, void *user,
                                    uint8_t id[WLF_DEVICE_ID_BYTES]) {
  wlf_contents contents;
  wlf_status status = check_vacant(d, &contents);
  if (status != WLF_OK) return status;
  uint8_t *own = contents.record.id;
  if (!wlf_has_crc(own, WLF_DEVICE_ID_BYTES)) {
    if (!entropy(user, own, WLF_DEVICE_ID_BYTES - 4)) return WLF_ERR_CANCELLED;
    wlf_append_crc(own, WLF_DEVICE_ID_BYTES);
    if (!wlf_area_vacate(d, &contents, d->area.pages)) return WLF_ERR_STORAGE;
  }
  wlf_copy(id, own, WLF_DEVICE_ID_BYTES);
  return WLF_OK;
}

/* An id does not outlive its key, so a file that has this one has never signed here. A file of
 * format 1 has no id, and only a complete record can clear it. */
static wlf_status admit(const wlf_record *record, const wlf_device_key *stored) {
  bool is_ours = wlf_has_crc(record->id, sizeof record->id) &&
                 wlf_equal(record->id, stored->device_id, sizeof record->id);
  if (stored->format > 1 && !is_ours) return WLF_ERR_ADDRESSEE;
  if (stored->format == 1 && record->incomplete) return WLF_ERR_REUSE;
  return was_spent(record, stored) ? WLF_ERR_REUSE : WLF_OK;
}

WLF_SELDOM wlf_status wlf_device_install(wlf_device *d, const uint8_t *file, size_t size) {
  wlf_contents contents;
  wlf_status status = check_vacant(d, &contents);
  if (status != WLF_OK) return status;
  status = wlf_device_key_decode(d->engine, &d->stored, file, size);
  if (status == WLF_OK) status = admit(&contents.record, &d->stored);
  if (status == WLF_OK) status = wlf_lay_out(d);
  if (status == WLF_OK) {
    status = wlf_keeper_of(d)->install(d, &contents, file + d->stored.size, size - d->stored.size);
  }
  if (status == WLF_OK) status = wlf_area_write_key(d, &contents);
  if (status == WLF_OK && !wlf_device_key_matches(&d->stored, file, size)) status = WLF_ERR_FAULT;
  return commit(d, &contents, status);
}

static bool erase_page(const wlf_device *d, size_t number) {
  wlf_flash_erase(wlf_page(d, number));
  return wlf_is_erased(wlf_page(d, number), d->area.page_bytes);
}

/* The key goes even if the record cannot be stored. The area then reads as one whose past is lost.
 */
WLF_SELDOM wlf_status wlf_device_erase(wlf_device *d) {
  wlf_contents contents;
  wlf_status found = wlf_area_read(d, &contents, &d->stored);
  bool unused =
      contents.monotonic.found && contents.monotonic.value == wlf_load_be64(contents.record.stamp);
  if (found == WLF_OK && !unused) remember(&contents.record, &d->stored);
  wlf_device_close(d);
  if (!wlf_area_is_fit(&d->area)) return WLF_ERR_LENGTH;

  wlf_zero(contents.record.id, sizeof contents.record.id);
  bool erased = wlf_area_vacate(d, &contents, d->area.pages);
  erased &= erase_page(d, WLF_KEY_PAGE);
  for (size_t page = WLF_FIRST_COPY_PAGE; page < d->area.pages; page++) {
    if (page != contents.record_page) erased &= erase_page(d, page);
  }
  return erased ? WLF_OK : WLF_ERR_STORAGE;
}
