/* A signer that lives in flash, and never uses an index twice, wherever the power fails.
 *
 * Its area holds the key (1 page of at least 512 bytes), the next index (2 pages), and copies of
 * the traversal's state, which are written in turn: at least 2, and up to 32 to spread the wear. */
#ifndef WINTERLEAF_DEVICE_H
#define WINTERLEAF_DEVICE_H

#include "winterleaf/flash.h"
#include "winterleaf/traversal.h"

WLF_API_BEGIN

/* Set the first four members, and zero the rest. Never copy one. */
typedef struct wlf_device {
  const wlf_engine *engine;
  wlf_area area;
  void *memory; /* for the traversal: see wlf_traversal_init */
  size_t memory_bytes;

  /* While it is open, these serve the calls of sign.h, as for a message in parts. */
  wlf_grant grant;
  wlf_counter counter;
  wlf_paths *paths;

  /* The rest is private. */
  wlf_tally tally;
  size_t copy_bytes, copies, newest;
  bool stale;
} wlf_device;

/* Opens the key that the area holds. Gives WLF_ERR_ABSENT if there is none. */
wlf_status wlf_device_open(wlf_device *device);

/* These two put a key into an area that holds none, and open it; else they give WLF_ERR_ARGUMENT.
 * If one is cut off, call it again. */

/* Takes a file from `winterleaf split --format device`. Destroy the file afterwards. */
wlf_status wlf_device_install(wlf_device *device, const uint8_t *file, size_t size);

/* Fills `bytes` from a source that is fit for keys. Returns false if it cannot. */
typedef bool (*wlf_entropy)(void *user, uint8_t *bytes, size_t size);

wlf_status wlf_device_generate(wlf_device *device, const wlf_params *params, unsigned k,
                               wlf_entropy entropy, void *user);

/* Stores the next index, and then signs. */
wlf_status wlf_device_sign(wlf_device *device, const void *message, size_t message_size,
                           uint8_t *signature, size_t signature_size);

/* Does the traversal's work for the next signature, which otherwise does that itself. */
wlf_status wlf_device_prepare(wlf_device *device);

/* Wipes the key from RAM. */
void wlf_device_close(wlf_device *device);

/* Destroys the key, and forgets its index. */
wlf_status wlf_device_erase(wlf_device *device);

WLF_API_END

#endif
