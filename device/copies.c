#include "device/copies.h"

#include "core/merkle_traversal_state.h"
#include "device/area.h"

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

wlf_status wlf_copies_lay_out(wlf_device *d) {
  wlf_state_store store = {wlf_copies_save, d};
  wlf_status status = wlf_traversal_init(&d->paths, d->memory, d->memory_bytes, &d->stored.key,
                                         d->stored.k, &store);
  if (status != WLF_OK) return status;
  d->newest = 0;
  return copies(d) < 2 ? WLF_ERR_LENGTH : WLF_OK;
}

void wlf_copies_spare(wlf_device *d, size_t page) {
  d->newest = (page - WLF_FIRST_COPY_PAGE) / copy_pages(d);
}

/* The newest copy stays whole until the next one is. A copy that cannot be written is passed by. */
bool wlf_copies_save(void *device, const uint8_t *state, size_t size) {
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

static uint64_t claimed_index(const wlf_device *d, size_t number) {
  WLF_ALIGNED uint8_t header[WLF_STATE_HEADER_BYTES];
  bool readable = wlf_read(header, copy(d, number), sizeof header);
  return readable ? wlf_traversal_claimed_index(header) : WLF_NO_INDEX;
}

wlf_status wlf_copies_load(wlf_device *d) {
  uint8_t *state = ((wlf_traversal *)d->paths)->state;
  size_t count = copies(d);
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

void wlf_copies_erase(const wlf_device *d) {
  for (size_t i = 0; i < copies(d); i++) wlf_flash_erase(copy(d, i));
}
