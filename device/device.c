#include "winterleaf/device.h"

#include "core/bytes.h"
#include "core/set.h"
#include "device/flash.h"

enum { KEY_PAGE, TALLY_PAGE, FIRST_COPY_PAGE = TALLY_PAGE + 2 };
enum { MOST_COPIES = 32, GRANT_BYTES = 48 + 5 * WLF_VALUE_BYTES };

static const uint8_t *page(const wlf_device *d, size_t number) {
  return d->area.start + number * d->area.page_bytes;
}

static const uint8_t *copy(const wlf_device *d, size_t number) {
  return page(d, FIRST_COPY_PAGE) + number * d->copy_bytes;
}

static const wlf_params *params_of(const wlf_device *d) { return &d->grant.key.pub.params; }

static size_t state_bytes(const wlf_device *d) {
  return wlf_traversal_state_bytes(params_of(d), d->grant.k);
}

/* The newest copy stays whole until the next one is. A copy that cannot be written is passed by. */
static bool save_state(void *user, const uint8_t *state, size_t size) {
  wlf_device *d = user;
  for (size_t i = 1; i < d->copies; i++) {
    size_t number = (d->newest + i) % d->copies;
    if (wlf_rewrite(copy(d, number), d->area.page_bytes, state, size)) {
      d->newest = number;
      return true;
    }
  }
  return false;
}

static bool save_index(void *user, uint64_t next) {
  return wlf_tally_raise(&((wlf_device *)user)->tally, next);
}

/* Divides the area and the memory for the grant's key. */
static wlf_status lay_out(wlf_device *d) {
  wlf_keeper keeper = {save_state, d};
  wlf_status status =
      wlf_traversal_init(&d->paths, d->memory, d->memory_bytes, &d->grant.key, d->grant.k, &keeper);
  if (status != WLF_OK) return status;
  size_t page_bytes = d->area.page_bytes, pages = (state_bytes(d) + page_bytes - 1) / page_bytes;
  if (d->area.pages < FIRST_COPY_PAGE + 2 * pages) return WLF_ERR_LENGTH;
  d->copy_bytes = pages * page_bytes;
  d->copies = WLF_MIN((d->area.pages - FIRST_COPY_PAGE) / pages, MOST_COPIES);
  d->newest = 0;
  wlf_tally_open(&d->tally, page(d, TALLY_PAGE), page_bytes);
  return WLF_OK;
}

/* Loads the newest copy that is sound. With none, the traversal is rebuilt from the seeds. */
static wlf_status load_state(wlf_device *d) {
  for (uint32_t tried = 0;;) {
    size_t best = d->copies;
    uint64_t best_index = 0;
    for (size_t i = 0; i < d->copies; i++) {
      uint64_t index = wlf_traversal_claimed_index(copy(d, i));
      if (tried >> i & 1 || index >= d->grant.end || index < best_index) continue;
      best = i, best_index = index;
    }
    if (best == d->copies) return WLF_OK;
    tried |= UINT32_C(1) << best;
    wlf_status status =
        wlf_traversal_load(d->engine, &d->grant.key, d->paths, copy(d, best), state_bytes(d));
    if (status == WLF_ERR_DAMAGED) continue;
    if (status != WLF_OK) return status;
    d->newest = best;
    d->counter.next = WLF_MAX(d->counter.next, best_index); /* all before it was given up */
    return WLF_OK;
  }
}

static wlf_status read_grant(wlf_device *d) {
  return wlf_grant_decode(d->engine, &d->grant, page(d, KEY_PAGE), d->area.page_bytes);
}

static wlf_status closed_unless_ok(wlf_device *d, wlf_status status) {
  if (status != WLF_OK) wlf_device_close(d);
  return status;
}

wlf_status wlf_device_open(wlf_device *d) {
  wlf_status status = read_grant(d);
  if (status == WLF_OK) status = lay_out(d);
  if (status == WLF_OK && !d->tally.found) status = WLF_ERR_DAMAGED; /* any index may be used */
  if (status == WLF_OK) {
    uint64_t next = WLF_MIN(WLF_MAX(d->tally.value, d->grant.first), d->grant.end);
    d->counter = (wlf_counter){next, d->grant.end, save_index, d};
    status = load_state(d);
  }
  d->stale = false;
  return closed_unless_ok(d, status);
}

/* A key's marker is written last, so any page that has one is kept, even if this build cannot read
 * the rest. */
static wlf_status check_vacant(const wlf_device *d) {
  if (d->area.page_bytes < GRANT_BYTES || d->area.pages <= FIRST_COPY_PAGE) return WLF_ERR_LENGTH;
  wlf_grant present;
  wlf_status status = wlf_grant_decode(d->engine, &present, page(d, KEY_PAGE), d->area.page_bytes);
  wlf_wipe(&present, sizeof present);
  return status == WLF_ERR_ABSENT ? WLF_OK : WLF_ERR_ARGUMENT;
}

/* The tally is never lowered, so it outlives even a key page that has decayed. */
static wlf_status commit_key(wlf_device *d) {
  WLF_ALIGNED uint8_t bytes[GRANT_BYTES];
  const uint8_t *at = page(d, KEY_PAGE);
  size_t size = wlf_grant_bytes(params_of(d)), marker = WLF_FLASH_UNIT;
  wlf_status status = wlf_grant_encode(d->engine, &d->grant, bytes, size);
  if (status == WLF_OK) {
    wlf_flash_erase(at);
    bool stored = wlf_tally_raise(&d->tally, d->grant.first) &&
                  wlf_program(at + marker, bytes + marker, size - marker) &&
                  wlf_program(at, bytes, marker);
    status = stored ? wlf_device_open(d) : WLF_ERR_STORAGE;
  }
  wlf_wipe(bytes, sizeof bytes);
  return status;
}

wlf_status wlf_device_install(wlf_device *d, const uint8_t *file, size_t size) {
  wlf_status status = check_vacant(d);
  if (status != WLF_OK) return status;
  status = wlf_grant_decode(d->engine, &d->grant, file, size);
  if (status == WLF_OK) status = lay_out(d);
  if (status == WLF_OK) {
    size_t skipped = wlf_grant_bytes(params_of(d));
    file += skipped, size -= skipped;
    status = wlf_traversal_load(d->engine, &d->grant.key, d->paths, file, size);
  }
  if (status == WLF_OK) status = save_state(d, file, size) ? commit_key(d) : WLF_ERR_STORAGE;
  return closed_unless_ok(d, status);
}

wlf_status wlf_device_generate(wlf_device *d, const wlf_params *params, unsigned k,
                               wlf_entropy entropy, void *user) {
  const wlf_params *p = wlf_known(params);
  uint8_t seeds[3 * WLF_VALUE_BYTES];
  wlf_private_key *key = &d->grant.key;
  wlf_status status = check_vacant(d);
  if (status != WLF_OK) return status;
  d->grant = (wlf_grant){.end = UINT64_C(1) << p->h, .k = k};
  status = entropy(user, seeds, 3u * p->n)
               ? wlf_private_key_init(key, params, WLF_SP800_208, seeds, 3u * p->n)
               : WLF_ERR_CANCELLED;
  wlf_wipe(seeds, sizeof seeds);
  if (status == WLF_OK) status = lay_out(d);
  if (status == WLF_OK) status = wlf_keygen(d->engine, key, d->paths);
  if (status == WLF_OK) status = wlf_traversal_advance(d->engine, key, d->paths, 0);
  if (status == WLF_OK) status = commit_key(d);
  return closed_unless_ok(d, status);
}

/* After a failure the traversal may be empty, and flash has a state that is quicker to go on from.
 */
static wlf_status refresh(wlf_device *d) {
  if (!d->paths) return WLF_ERR_ARGUMENT;
  return d->stale ? load_state(d) : WLF_OK;
}

static wlf_status stale_unless_ok(wlf_device *d, wlf_status status) {
  d->stale = status != WLF_OK;
  return status;
}

wlf_status wlf_device_sign(wlf_device *d, const void *message, size_t message_size,
                           uint8_t *signature, size_t signature_size) {
  wlf_reservation reservation;
  wlf_status status = refresh(d);
  if (status != WLF_OK) return status;
  if (signature_size != wlf_signature_bytes(params_of(d))) return WLF_ERR_LENGTH;
  status = wlf_reserve(&reservation, &d->grant.key, &d->counter, 1);
  if (status != WLF_OK) return status;
  return stale_unless_ok(d, wlf_sign(d->engine, &d->grant.key, d->paths, &reservation, message,
                                     message_size, signature, signature_size));
}

wlf_status wlf_device_prepare(wlf_device *d) {
  wlf_status status = refresh(d);
  if (status != WLF_OK || d->counter.next >= d->counter.end) return status;
  return stale_unless_ok(
      d, wlf_traversal_advance(d->engine, &d->grant.key, d->paths, d->counter.next));
}

void wlf_device_close(wlf_device *d) {
  wlf_wipe(&d->grant, sizeof d->grant);
  d->counter = (wlf_counter){0};
  d->paths = NULL;
}

wlf_status wlf_device_erase(wlf_device *d) {
  wlf_device_close(d);
  for (size_t i = KEY_PAGE; i < d->area.pages; i++) {
    wlf_flash_erase(page(d, i));
    if (!wlf_is_erased(page(d, i), d->area.page_bytes)) return WLF_ERR_STORAGE;
  }
  return WLF_OK;
}
