/* The copies of a device's traversal in flash, which are written in turn. */
#include "core/hash_stream.h"
#include "core/mac.h"
#include "core/merkle_traversal_state.h"
#include "device/keeper.h"

enum { MOST_COPIES = 32 };

static size_t state_bytes(const wlf_device *d) {
  return wlf_traversal_state_bytes(&d->stored.key.pub.params, d->stored.k);
}

/* The layout is worked out at each use, so that RAM holds no copy of it that could go wrong. */
static size_t copy_pages(const wlf_device *d) {
  return (state_bytes(d) + d->area.page_bytes - 1) / d->area.page_bytes;
}

static size_t copies(const wlf_device *d) {
  size_t room = (d->area.pages - WLF_FIRST_COPY_PAGE) / copy_pages(d);
  return WLF_MIN(room, MOST_COPIES);
}

static const uint8_t *copy(const wlf_device *d, size_t number) {
  return wlf_page(d, WLF_FIRST_COPY_PAGE + number * copy_pages(d));
}

/* The newest copy stays whole until the next one is. A copy that cannot be written is passed by. */
static bool save(void *device, const uint8_t *state, size_t size) {
  wlf_device *d = device;
  size_t count = copies(d);
  if (size != state_bytes(d)) return false;
  for (size_t i = 1; i < count; i++) {
    size_t number = (d->newest + i) % count;
    if (wlf_rewrite(copy(d, number), d->area.page_bytes, state, size)) {
      d->newest = number;
      return true;
    }
  }
  return false;
}

static wlf_status lay_out(wlf_device *d) {
  wlf_status status = wlf_traversal_init(&d->paths, d->memory, d->memory_bytes, &d->stored.key,
                                         d->stored.k, &(wlf_state_store){save, d});
  if (status != WLF_OK) return status;
  d->newest = 0;
  return copies(d) < 2 ? WLF_ERR_LENGTH : WLF_OK;
}

static uint64_t claimed_index(const wlf_device *d, size_t number) {
  WLF_ALIGNED uint8_t header[WLF_STATE_HEADER_BYTES];
  bool readable = wlf_read(header, copy(d, number), sizeof header);
  return readable ? wlf_traversal_claimed_index(header) : WLF_NO_INDEX;
}

/* Checks a copy's MAC with no room to hold the copy. A part that cannot be read spoils it. */
WLF_SELDOM static bool is_sound(const wlf_device *d, size_t number) {
  WLF_ALIGNED uint8_t part[WLF_VALUE_BYTES], mac[WLF_VALUE_BYTES] = {0};
  wlf_context ctx;
  wlf_hash_stream stream;
  if (wlf_context_init(&ctx, d->engine, &d->stored.key.pub, &d->stored.key) != WLF_OK) return false;
  size_t n = wlf_set(&ctx)->n, size = state_bytes(d) - n;
  wlf_mac_begin(&ctx, &stream);
  for (size_t at = 0; at < size; at += n) {
    wlf_read(part, copy(d, number) + at, n);
    wlf_hash_update(&ctx, &stream, part, WLF_MIN(n, size - at));
  }
  wlf_mac_finish(&ctx, &stream, mac);
  return ctx.status == WLF_OK && wlf_read(part, copy(d, number) + size, n) &&
         wlf_equal(part, mac, n);
}

void wlf_heed_copies(wlf_device *d) {
  for (size_t i = 0, count = state_bytes(d) > 0 ? copies(d) : 0; i < count; i++) {
    uint64_t index = claimed_index(d, i);
    if (index > d->counter.next && index < d->stored.end && is_sound(d, i)) d->counter.next = index;
  }
}

/* Loads the newest copy that is sound. With none, the traversal stays empty. */
static wlf_status load_newest(wlf_device *d) {
  uint8_t *state = ((wlf_traversal *)d->paths)->state;
  size_t count = copies(d);
  wlf_heed_spare_count(d);
  for (uint32_t tried = 0;;) {
    size_t best = count;
    uint64_t best_index = 0;
    for (size_t i = 0; i < count; i++) {
      uint64_t index = tried >> i & 1 ? WLF_NO_INDEX : claimed_index(d, i);
      if (index < d->stored.end && index >= best_index) best = i, best_index = index;
    }
    if (best == count) return WLF_OK;
    tried |= UINT32_C(1) << best;
    wlf_read(state, copy(d, best), state_bytes(d)); /* the MAC tells whether that worked */
    wlf_status status =
        wlf_traversal_load(d->engine, &d->stored.key, d->paths, state, state_bytes(d));
    if (status == WLF_ERR_DAMAGED) continue;
    if (status != WLF_OK) return status;
    d->newest = best;
    d->counter.next = WLF_MAX(d->counter.next, wlf_traversal_claimed_index(state));
    return WLF_OK;
  }
}

static wlf_status prepare(wlf_device *d, uint64_t index) {
  return wlf_traversal_advance(d->engine, &d->stored.key, d->paths, index);
}

static wlf_status check(wlf_device *d, uint64_t index) {
  return wlf_traversal_check(d->engine, &d->stored.key, d->paths, index);
}

static bool discard(const wlf_device *d) {
  for (size_t i = 0; i < copies(d); i++) wlf_flash_erase(copy(d, i));
  return true;
}

/* The record's copy counts as the newest, so the next save spares it. */
static bool make_room(wlf_device *d, wlf_contents *contents) {
  if (!wlf_area_vacate(d, contents, d->area.pages)) return false;
  d->newest = (contents->record_page - WLF_FIRST_COPY_PAGE) / copy_pages(d);
  return true;
}

WLF_SELDOM static wlf_status install(wlf_device *d, wlf_contents *contents, const uint8_t *state,
                                     size_t size) {
  wlf_status status = wlf_traversal_load(d->engine, &d->stored.key, d->paths, state, size);
  if (status != WLF_OK) return status;
  return make_room(d, contents) && save(d, state, size) ? WLF_OK : WLF_ERR_STORAGE;
}

const wlf_keeper wlf_keeper_of_copies = {
    .lay_out = lay_out,
    .load = load_newest,
    .prepare = prepare,
    .check = check,
    .discard = discard,
    .make_room = make_room,
    .install = install,
};
