/* Opening a device's key, and signing with it. */
#include "winterleaf/device.h"

#include "device/keeper.h"
#include "winterleaf/verify.h"

/* The monotonic counter must really rise, so a counter that has fallen in RAM gets no index. */
static bool save_index(void *device, uint64_t next) {
  wlf_device *d = device;
  uint64_t value = next + d->offset;
  return value > d->monotonic.value && wlf_monotonic_raise(&d->monotonic, value);
}

static wlf_status open_key(wlf_device *d) {
  wlf_contents contents;
  wlf_status status = wlf_area_read(d, &contents, &d->stored);
  const uint8_t *key_page = wlf_page(d, WLF_KEY_PAGE);
  if (status == WLF_ERR_ABSENT && contents.record.marker[0] &&
      !wlf_is_erased(key_page, d->area.page_bytes)) {
    wlf_flash_erase(key_page); /* a cut has left seeds behind a vacancy */
  }
  if (status == WLF_OK) status = wlf_lay_out(d);
  if (status != WLF_OK) return status;

  uint64_t stamp = wlf_load_be64(contents.record.stamp), first = d->stored.first,
           end = d->stored.end;
  d->monotonic = contents.monotonic, d->offset = stamp - first;
  if (!d->monotonic.found || d->monotonic.value < stamp)
    return WLF_ERR_DAMAGED; /* any index may be used */
  d->counter =
      (wlf_counter){first + WLF_MIN(d->monotonic.value - stamp, end - first), end, save_index, d};
  return wlf_keeper_of(d)->load(d);
}

WLF_SELDOM wlf_status wlf_device_open(wlf_device *d) {
  wlf_status status = open_key(d);
  d->stale = false;
  if (status != WLF_OK) wlf_device_close(d);
  return status;
}

void wlf_device_close(wlf_device *d) {
  wlf_wipe(&d->stored, sizeof d->stored);
  d->counter = (wlf_counter){0};
  d->paths = NULL, d->stale = false;
}

wlf_status wlf_device_public_key(const wlf_device *d, uint8_t *bytes, size_t size) {
  if (!d->paths) return WLF_ERR_ARGUMENT;
  if (!wlf_area_holds_key(d)) return WLF_ERR_FAULT;
  return wlf_public_key_encode(&d->stored.key.pub, bytes, size);
}

/* Whether flash holds this key and range, and `next` as the next index. A bit of RAM may have
 * flipped, or another handle may have written, and then the monotonic counter is opened anew. */
static bool flash_agrees(wlf_device *d, uint64_t next) {
  if (!wlf_area_holds_key(d) || d->counter.end != d->stored.end) return false;
  const uint8_t *pages = wlf_page(d, WLF_COUNTER_PAGE);
  if (!wlf_monotonic_is_current(&d->monotonic, pages, d->area.page_bytes)) {
    wlf_monotonic_open(&d->monotonic, pages, d->area.page_bytes);
  }
  return d->monotonic.value == next + d->offset;
}

/* After any failure, or if RAM and flash disagree, all is read from flash again. */
static wlf_status refresh(wlf_device *d) {
  if (!d->stale && !d->paths) return WLF_ERR_ARGUMENT;
  if (d->monotonic.page_bytes != d->area.page_bytes)
    return WLF_ERR_FAULT; /* format 1 cannot tell */
  bool is_wired = wlf_has_keeper(d) && d->paths == d->memory && d->counter.persist == save_index &&
                  d->counter.user == d;
  if (!d->stale && is_wired && flash_agrees(d, d->counter.next)) return WLF_OK;
  wlf_status status = wlf_device_open(d);
  d->stale = status != WLF_OK;
  return status;
}

/* Stored nodes may be damaged, and a fault in a traversal's state may have been saved, under a good
 * MAC and in any number of copies. If what flash holds fails at the same index, all of it goes, and
 * the next call builds it anew. */
static wlf_status conclude(wlf_device *d, wlf_status status, uint64_t index) {
  d->stale = status != WLF_OK;
  if (status == WLF_ERR_FAULT && refresh(d) == WLF_OK &&
      wlf_keeper_of(d)->check(d, index) == WLF_ERR_FAULT) {
    if (!wlf_keeper_of(d)->discard(d)) status = WLF_ERR_STORAGE;
  }
  d->stale = status != WLF_OK; /* still, though refresh has cleared it */
  return status;
}

/* The signature must be valid, under the key that flash holds, and have the index that flash has
 * just given up. */
static wlf_status check(wlf_device *d, const void *message, size_t message_size,
                        const uint8_t *signature, size_t signature_size) {
  wlf_verifier verifier;
  wlf_verify_begin(&verifier, d->engine, &d->stored.key.pub, signature, signature_size);
  wlf_verify_update(&verifier, message, message_size);
  if (wlf_verify_finish(&verifier) == WLF_VALID && verifier.index < d->stored.end &&
      flash_agrees(d, verifier.index + 1)) {
    return WLF_OK;
  }
  bool unjudged = verifier.status == WLF_ERR_TIMEOUT || verifier.status == WLF_ERR_DEVICE;
  return unjudged ? verifier.status : WLF_ERR_FAULT;
}

static wlf_status prepare(wlf_device *d, uint64_t index) {
  return index < d->counter.end ? wlf_keeper_of(d)->prepare(d, index) : WLF_OK;
}

/* The path comes first, so that no index is spent while flash cannot take it. After a failure it is
 * checked too, since flash may be unable to drop a damaged one. */
wlf_status wlf_device_sign(wlf_device *d, const void *message, size_t message_size,
                           uint8_t *signature, size_t signature_size) {
  bool has_failed = d->stale;
  wlf_status status = refresh(d);
  if (status != WLF_OK) return status;
  const wlf_private_key *key = &d->stored.key;
  uint64_t index = d->counter.next;
  if (signature_size != wlf_signature_bytes(&key->pub.params)) {
    return conclude(d, WLF_ERR_LENGTH, index);
  }
  wlf_reservation reservation;
  status = prepare(d, index);
  if (status == WLF_OK && has_failed && index < d->counter.end) {
    status = wlf_keeper_of(d)->check(d, index);
  }
  if (status == WLF_OK) status = wlf_reserve(&reservation, key, &d->counter, 1);
  if (status == WLF_OK) {
    status = wlf_sign(d->engine, key, d->paths, &reservation, message, message_size, signature,
                      signature_size);
  }
  if (status == WLF_OK) status = check(d, message, message_size, signature, signature_size);
  if (status != WLF_OK) wlf_wipe(signature, signature_size);
  return conclude(d, status, index);
}

wlf_status wlf_device_prepare(wlf_device *d) {
  wlf_status status = refresh(d);
  uint64_t index = d->counter.next;
  return status == WLF_OK ? conclude(d, prepare(d, index), index) : status;
}
