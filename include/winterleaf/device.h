/* A signer that lives in flash, and never uses an index twice, wherever the power fails.
 * docs/device.md has the recipes.
 *
 * Its area holds the key (1 page of at least 512 bytes), a monotonic counter of the indices (2
 * pages), and then the tree's nodes, or copies of the traversal's state. Those are written in turn:
 * at least 2, and up to 32 to spread the wear. The area remembers the keys that it has held, so
 * leave all erasing to this library. Calls on one area must not overlap in time, even through
 * different handles. */
#ifndef WINTERLEAF_DEVICE_H
#define WINTERLEAF_DEVICE_H

#include "winterleaf/flash.h"
#include "winterleaf/traversal.h"

/* What WLF_KEEP_NODES needs: memory, and pages in all. The arguments are those of the WLF_FIXED_
 * macros. A level of the tree is padded to whole units, which matters only for the top few. */
#define WLF_NODES_MEMORY_BYTES 128u
#define WLF_NODES_PAGES(family, h, page_bytes) \
  (WLF_PAGES_BEFORE_NODES + (WLF_NODES_BYTES(family, h) + (page_bytes) - 1) / (page_bytes))

/* Its parts, which are private. */
#define WLF_PAGES_BEFORE_NODES 5u
#define WLF_NODES_BYTES(family, h)                     \
  (((UINT32_C(2) << (h)) - 2) * WLF_FAMILY_N(family) + \
   (WLF_LOG2(WLF_FLASH_UNIT) - 3) * WLF_FLASH_UNIT)

WLF_API_BEGIN

/* How a device finds its authentication paths. Any key that fits may be opened either way, and the
 * first signature after a change then builds the tree. No flipped bit makes one way the other. */
typedef enum wlf_keeping {
  WLF_KEEP_BDS = 0,     /* a traversal's state, which takes a few leaves' work for each signature */
  WLF_KEEP_NODES = 0x5A /* the whole tree, only read. Several layers get WLF_ERR_UNSUPPORTED */
} wlf_keeping;

/* Set the first five members, and zero the rest. Never copy one. */
typedef struct wlf_device {
  const wlf_engine *engine;
  wlf_area area;
  void *memory; /* WLF_TRAVERSAL_BYTES or WLF_NODES_MEMORY_BYTES, aligned as for any type */
  size_t memory_bytes;
  wlf_keeping keeps;

  /* While it is open, stored.key.pub is the public key, and the counter has the unused indices. */
  wlf_device_key stored;
  wlf_counter counter;

  /* The rest is private. */
  wlf_paths *paths;
  wlf_monotonic_counter monotonic;
  uint64_t offset; /* the monotonic counter, less the next index */
  size_t newest;   /* of the copies */
  bool stale;      /* something has failed, so nothing in RAM is trusted */
} wlf_device;

/* Opens the key that the area holds, or gives
 *
 *   WLF_ERR_ABSENT   if there is none;
 *   WLF_ERR_PARAMS   if this build is fixed to another parameter set;
 *   WLF_ERR_DAMAGED  if the key has changed, or its count is lost;
 *   WLF_ERR_LENGTH   if the memory or the area is too small, or the key was stored with another
 *                    size or number of pages. */
wlf_status wlf_device_open(wlf_device *device);

/* Fills `bytes` from a source that is fit for keys. Returns false if it cannot. */
typedef bool (*wlf_entropy)(void *user, uint8_t *bytes, size_t size);

/* The next three need an area that holds no key; else they give WLF_ERR_ARGUMENT. If one is cut
 * off, call it again. A key that has signed here before gets WLF_ERR_REUSE, and a failure of
 * `entropy` gives WLF_ERR_CANCELLED. After WLF_ERR_FAULT there is still no key: call again. */

/* Makes a key, checks that its first leaf leads to its root, and opens it. With WLF_KEEP_NODES, `k`
 * is only stored, for the day that the key is opened with a traversal. */
wlf_status wlf_device_generate(wlf_device *device, const wlf_params *params, unsigned k,
                               wlf_entropy entropy, void *user);

/* Gives the id for `winterleaf split --to`, which takes it as 32 hex digits. The first call makes
 * it, and it lasts until a key is stored or the area is erased. */
wlf_status wlf_device_id(wlf_device *device, wlf_entropy entropy, void *user,
                         uint8_t id[WLF_DEVICE_ID_BYTES]);

/* Takes a file from `winterleaf split --format device`, and opens it. One that was made for another
 * id gets WLF_ERR_ADDRESSEE, any other kind of file WLF_ERR_ABSENT, one that has changed
 * WLF_ERR_DAMAGED, and one of a set that this build lacks WLF_ERR_PARAMS. The file holds the seeds,
 * so wipe it afterwards. */
wlf_status wlf_device_install(wlf_device *device, const uint8_t *file, size_t size);

/* Writes the open key's raw public key. `size` is wlf_public_key_bytes(). Gives
 * WLF_ERR_FAULT if the key in RAM is no longer the one in flash. */
wlf_status wlf_device_public_key(const wlf_device *device, uint8_t *bytes, size_t size);

/* Stores the next index, signs, and verifies. A signature that is not valid is zeroed, and gives
 * WLF_ERR_FAULT. Call again: the key is read anew, and a damaged state or tree is rebuilt from the
 * seeds. With no key open, it gives WLF_ERR_ARGUMENT. `signature_size` is wlf_signature_bytes(). */
WLF_MUST_USE wlf_status wlf_device_sign(wlf_device *device, const void *message,
                                        size_t message_size, uint8_t *signature,
                                        size_t signature_size);

/* Does the traversal's work for the next signature, which otherwise does that itself. With
 * WLF_KEEP_NODES it has work only if flash lacks the tree, as after wlf_device_install. */
wlf_status wlf_device_prepare(wlf_device *device);

/* Wipes the key from RAM. */
void wlf_device_close(wlf_device *device);

/* Destroys the key and the id. */
wlf_status wlf_device_erase(wlf_device *device);

WLF_API_END

#endif
