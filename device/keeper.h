/* What a device keeps in order to find its authentication paths: copies of a BDS traversal's state,
 * or all the nodes of its tree. Either lies in the area from WLF_FIRST_COPY_PAGE on. Neither holds
 * a secret or owns the index, so whatever is lost of them can be built again from the seeds. */
#ifndef WLF_DEVICE_KEEPER_H
#define WLF_DEVICE_KEEPER_H

#include "device/area.h"

/* Each call is about the key in d->stored. */
typedef struct wlf_keeper {
  /* Sets d->paths, or refuses the key, the area or the memory. It touches no flash. */
  wlf_status (*lay_out)(wlf_device *d);

  /* Finds what flash holds, and moves the counter past every index that this shows to be used. */
  wlf_status (*load)(wlf_device *d);

  /* Does all the work for the path of `index`, and stores it. */
  wlf_status (*prepare)(wlf_device *d, uint64_t index);

  /* Prepares too, and gives WLF_ERR_FAULT unless that leaf and its path lead to the root. */
  wlf_status (*check)(wlf_device *d, uint64_t index);

  /* After this, the next opening finds nothing, unless it returns false. */
  bool (*discard)(const wlf_device *d);

  /* Makes the area vacant, by a record that storing a new key's first path leaves whole. */
  bool (*make_room)(wlf_device *d, wlf_contents *contents);

  /* Checks the traversal's state in a device key file, makes room, and stores what it needs. */
  wlf_status (*install)(wlf_device *d, wlf_contents *contents, const uint8_t *state, size_t size);
} wlf_keeper;

extern const wlf_keeper wlf_keeper_of_copies, wlf_keeper_of_nodes;

/* A key may have been kept the other way before, so each keeper heeds the other's traces too. Each
 * of these moves the counter past every index that its own show to be used. */
void wlf_heed_copies(wlf_device *d);
void wlf_heed_spare_count(wlf_device *d);

static inline bool wlf_has_keeper(const wlf_device *d) {
  return d->keeps == WLF_KEEP_BDS || d->keeps == WLF_KEEP_NODES;
}

static inline const wlf_keeper *wlf_keeper_of(const wlf_device *d) {
  return d->keeps == WLF_KEEP_NODES ? &wlf_keeper_of_nodes : &wlf_keeper_of_copies;
}

static inline wlf_status wlf_lay_out(wlf_device *d) {
  return wlf_has_keeper(d) ? wlf_keeper_of(d)->lay_out(d) : WLF_ERR_ARGUMENT;
}

#endif
