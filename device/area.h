/* A signer's area of flash holds a key or is vacant. Either way it has a record of its past.
 *
 * The monotonic counter is never erased or lowered, and each record stores a value of it, called
 * its stamp. A vacant area's record lies at the start of one of the copies' pages, and applies
 * until the counter reaches its stamp. So each change of state is one write:
 *
 *   erasing     stores such a record. From then on the key is gone, whatever its page still holds.
 *   installing  fills the key's page, and then raises the counter past that record's stamp.
 *
 * The key's page has a record too, whose stamp is the counter at the key's first index. In format 1
 * that page has no record, and the counter is the index itself. */
#ifndef WLF_DEVICE_AREA_H
#define WLF_DEVICE_AREA_H

#include "device/flash.h"
#include "winterleaf/device.h"

enum { WLF_KEY_PAGE, WLF_COUNTER_PAGE, WLF_FIRST_COPY_PAGE = WLF_COUNTER_PAGE + 2 };
enum { WLF_KEY_PAGE_BYTES = 512, WLF_REMEMBERED_KEYS = 4 };

/* The indices [first, end) of a key that has signed here. It is known by the start of its PUB_SEED,
 * since the same seeds give the same one-time keys in a tree of any height. */
typedef struct wlf_spent {
  uint8_t pub_seed[6], first[8], end[8];
} wlf_spent;

/* As it is stored. Numbers are big-endian. */
typedef struct wlf_record {
  uint8_t marker[3];
  uint8_t incomplete; /* other keys may have signed here too */
  uint8_t stamp[8];
  uint8_t page_bytes[4],
      pages[4]; /* of the area: with others, the monotonic counter would be misread */
  uint8_t id[WLF_DEVICE_ID_BYTES];      /* or zeroes */
  wlf_spent spent[WLF_REMEMBERED_KEYS]; /* the latest first, and then zeroes */
  uint8_t crc[4];
} wlf_record;

typedef struct wlf_contents {
  wlf_monotonic_counter monotonic;
  wlf_record record;
  uint64_t latest;    /* the greatest of the monotonic counter and all stamps */
  size_t record_page; /* of the latest record among the copies, or 0 */
} wlf_contents;

static inline const uint8_t *wlf_page(const wlf_device *d, size_t number) {
  return d->area.start + number * d->area.page_bytes;
}

/* Whether the area could be a signer's. */
static inline bool wlf_area_is_fit(const wlf_area *area) {
  return wlf_is_page_size(area->page_bytes) && area->page_bytes >= sizeof(wlf_record) &&
         area->pages >= WLF_FIRST_COPY_PAGE + 2;
}

/* Gives WLF_OK and the key, WLF_ERR_ABSENT for a vacancy, WLF_ERR_LENGTH for an area that cannot be
 * a signer's or is not this key's, or why the key cannot be read. Where the record is lost, it
 * gives an incomplete one. */
wlf_status wlf_area_read(const wlf_device *d, wlf_contents *contents, wlf_device_key *stored);

/* Stores the record in a page before `end_page`, and so makes the area vacant. */
bool wlf_area_vacate(const wlf_device *d, wlf_contents *contents, size_t end_page);

/* Writes d->stored to the key's page, and decodes it anew from those bytes. The area stays vacant
 * until the monotonic counter is raised to contents->latest. */
wlf_status wlf_area_write_key(wlf_device *d, wlf_contents *contents);

/* Whether the key's page holds d->stored, d->offset and the sizes of d->area. */
bool wlf_area_holds_key(const wlf_device *d);

/* Ends `size` bytes with the CRC-32 of the others, or says whether they end in it. */
void wlf_append_crc(void *bytes, size_t size);
bool wlf_has_crc(const void *bytes, size_t size);

#endif
