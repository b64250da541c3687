#include "device/copies.h"

#include "core/layers.h"
#include "device/area.h"

enum { MOST_COPIES = 32 };

static const uint8_t *copy(const wlf_device *d, size_t number) {
  return wlf_page(d, WLF_FIRST_COPY_PAGE) + number * d->copy_bytes;
}

static size_t state_bytes(const wlf_device *d) {
  return wlf_traversal_state_bytes(&d->grant.key.pub.params, d->grant.k);
}

wlf_status wlf_copies_lay_out(wlf_device *d) {
  wlf_keeper keeper = {wlf_copies_save, d};
  wlf_status status =
      wlf_traversal_init(&d->paths, d->memory, d->memory_bytes, &d->grant.key, d->grant.k, &keeper);
  if (status != WLF_OK) return status;
  size_t page_bytes = d->area.page_bytes, pages = (state_bytes(d) + page_bytes - 1) / page_bytes;
  if (d->area.pages < WLF_FIRST_COPY_PAGE + 2 * pages) return WLF_ERR_LENGTH;
  d->copy_bytes = pages * page_bytes;
  d->copies = WLF_MIN((d->area.pages - WLF_FIRST_COPY_PAGE) / pages, MOST_COPIES);
  d->newest = 0;
  return WLF_OK;
}

void wlf_copies_spare(wlf_device *d, size_t page) {
  d->newest = (page - WLF_FIRST_COPY_PAGE) * d->area.page_bytes / d->copy_bytes;
}

/* The newest copy stays whole until the next one is. A copy that cannot be written is passed by. */
bool wlf_copies_save(void *device, const uint8_t *state, size_t size) {
  wlf_device *d = device;
  for (size_t i = 1; i < d->copies; i++) {
    size_t number = (d->newest + i) % d->copies;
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
  for (uint32_t tried = 0;;) {
    size_t best = d->copies;
    uint64_t best_index = 0;
    for (size_t i = 0; i < d->copies; i++) {
      uint64_t index = tried >> i & 1 ? WLF_NO_INDEX : claimed_index(d, i);
      if (index < d->grant.end && index >= best_index) best = i, best_index = index;
    }
    if (best == d->copies) return WLF_OK;
    tried |= UINT32_C(1) << best;
    wlf_read(state, copy(d, best), state_bytes(d)); /* the seal tells whether that worked */
    wlf_status status =
        wlf_traversal_load(d->engine, &d->grant.key, d->paths, state, state_bytes(d));
    if (status == WLF_ERR_DAMAGED) continue;
    if (status != WLF_OK) return status;
    d->newest = best;
    d->counter.next = WLF_MAX(d->counter.next, wlf_traversal_claimed_index(state));
    return WLF_OK;
  }
}

void wlf_copies_erase(const wlf_device *d) {
  for (size_t i = 0; i < d->copies; i++) wlf_flash_erase(copy(d, i));
}
