/* BDS traversal: authentication paths from a kilobyte or two of state, for devices.
 *
 * The state stands at one index, and moves only forwards. A step builds at most
 * (h/d - k + 1) / 2 + 1 leaves, and in a lower layer one leaf of the next tree, twice. The state
 * holds no secret and does not own the index, so an old copy merely has more steps to make. */
#ifndef WINTERLEAF_TRAVERSAL_H
#define WINTERLEAF_TRAVERSAL_H

#include "winterleaf/sign.h"

/* At least wlf_traversal_bytes, as a constant for sizing an array. The arguments are those of the
 * WLF_FIXED_ macros, and then k. Each lower layer has two BDS states, two stacks and a link. For
 * HSS levels that differ, give d times the greatest height and the least log_w. */
#define WLF_TRAVERSAL_BYTES(family, h, d, log_w, k)                                              \
  (WLF_TRAVERSAL_OVERHEAD + (2u * (d) - 1) * WLF_BDS_BYTES(WLF_FAMILY_N(family), (h) / (d), k) + \
   (((d) - 1u) * (3u * ((h) / (d)) + WLF_LEN(family, log_w)) + (h) / (d) + 1) *                  \
       WLF_FAMILY_N(family) +                                                                    \
   (WLF_FAMILY_IS_LMS(family) ? ((d) - 1u) * (36u + 2u * WLF_FAMILY_N(family)) : 0))

/* Its parts, which are private. */
#define WLF_TRAVERSAL_OVERHEAD 144u
#define WLF_BDS_BYTES(n, height, k) WLF_KEPT_BDS_BYTES(n, height, (k) < (height) ? (k) : (height))
#define WLF_KEPT_BDS_BYTES(n, height, k) \
  (16u + 4u * ((height) - (k)) + (n) * ((1u << (k)) + 3u * ((height) - (k)) + (height) / 2))

WLF_API_BEGIN

/* The top k levels of each tree are kept, not recomputed: that takes 2^k - k - 1 values. */
enum { WLF_MAX_K = 10 };

/* Is given the serialised state whenever it has moved, and before any signature comes from it.
 * Returns true only once the state will survive a power cut. */
typedef struct wlf_state_store {
  bool (*save)(void *user, const uint8_t *state, size_t size);
  void *user;
} wlf_state_store;

/* The memory that a traversal takes, and the part of it that is saved. */
size_t wlf_traversal_bytes(const wlf_params *params, unsigned k);
size_t wlf_traversal_state_bytes(const wlf_params *params, unsigned k);

/* Lays out an empty traversal for `key` in `memory`, which is aligned as for any type. The store
 * is copied. It may be NULL where nothing outlives the power. */
wlf_status wlf_traversal_init(wlf_paths **paths, void *memory, size_t size,
                              const wlf_private_key *key, unsigned k, const wlf_state_store *store);

/* Takes a saved state. One that this key did not save with this k, or that has changed since, gets
 * WLF_ERR_DAMAGED and leaves the traversal empty. */
wlf_status wlf_traversal_load(const wlf_engine *engine, const wlf_private_key *key,
                              wlf_paths *paths, const uint8_t *state, size_t size);

/* Moves to `index`, and saves. Signing does that too, so call it only to do the work beforehand.
 * An empty traversal first builds its trees, which takes as long as making the key. A failure
 * of the engine leaves the traversal empty. */
wlf_status wlf_traversal_advance(const wlf_engine *engine, const wlf_private_key *key,
                                 wlf_paths *paths, uint64_t index);

/* Moves to `index` too, and gives WLF_ERR_FAULT unless its leaf and the state lead to the key's
 * root. A state that was changed in RAM is saved and loaded like any other: only this tells. */
wlf_status wlf_traversal_check(const wlf_engine *engine, const wlf_private_key *key,
                               wlf_paths *paths, uint64_t index);

/* Sets the traversal to `index` with the nodes of the same key's node cache, and saves. */
wlf_status wlf_traversal_from_cache(const wlf_engine *engine, const wlf_private_key *key,
                                    wlf_paths *paths, wlf_paths *cache, uint64_t index);

/* The index at which a saved state claims to stand: for trying the newest copy first. */
uint64_t wlf_traversal_claimed_index(const uint8_t *state);

/* 12 random bytes, and then their CRC-32 (zlib's, big-endian). */
enum { WLF_DEVICE_ID_BYTES = 16 };

/* What a device is given: a key, its indices [first, end), and the k of its traversal. In a file
 * from `winterleaf split --format device`, the traversal's state follows it. */
typedef struct wlf_device_key {
  wlf_private_key key;
  uint64_t first, end;
  unsigned k;
  uint8_t device_id[WLF_DEVICE_ID_BYTES]; /* whom it is for; zeroes in format 1 */

  /* What wlf_device_key_decode found. */
  unsigned format;
  size_t size;
} wlf_device_key;

/* These two are of the newest format. */
size_t wlf_device_key_bytes(const wlf_params *params);
wlf_status wlf_device_key_encode(const wlf_engine *engine, const wlf_device_key *stored,
                                 uint8_t *bytes, size_t size);

/* Reads the device key that `bytes` starts with. Gives WLF_ERR_ABSENT if that is something else,
 * and WLF_ERR_DAMAGED if it has changed. After an error the device key is zero. */
wlf_status wlf_device_key_decode(const wlf_engine *engine, wlf_device_key *stored,
                                 const uint8_t *bytes, size_t size);

WLF_API_END

#endif
