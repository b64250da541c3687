/* The least that a device calls to sign and to verify, with the mote doing all the hashing.
 * WITH_TRAVERSAL computes the authentication path. Without it, the path was computed elsewhere. */
#include "core/merkle_paths.h"
#include "winterleaf/mmio.h"
#include "winterleaf/traversal.h"
#include "winterleaf/verify.h"

enum { VALUE = 32, K = 2, SIGNATURE_BYTES = 4 + (68 + WLF_FIXED_H) * VALUE };

typedef struct storage {
  uint32_t next;
  uint8_t public_key[4 + 2 * VALUE], seeds[3 * VALUE];
  uint8_t path[]; /* or the traversal's state */
} storage;

static bool persist(void *stored, uint64_t next) {
  ((volatile storage *)stored)->next = (uint32_t)next;
  return true;
}

#ifndef WITH_TRAVERSAL
typedef struct given {
  wlf_paths paths;
  const uint8_t *path;
} given;

static void copy_path(wlf_paths *paths, wlf_context *ctx, uint64_t index, uint8_t *signature) {
  (void)index;
  wlf_copy(wlf_bottom_path(ctx, signature), ((given *)paths)->path, WLF_FIXED_H * VALUE);
}
#endif

wlf_verdict _start(storage *stored, const void *message, size_t size, uint8_t *signature);

wlf_verdict _start(storage *stored, const void *message, size_t size, uint8_t *signature) {
  wlf_mmio mote;
  wlf_public_key pub;
  wlf_private_key key;
  wlf_reservation reservation;
  wlf_counter counter = {stored->next, 1 << WLF_FIXED_H, persist, stored};
  if (wlf_mmio_open(&mote, NULL) != WLF_OK) return WLF_INVALID;
  wlf_public_key_decode(&pub, WLF_XMSS, stored->public_key, sizeof stored->public_key);
  wlf_private_key_init(&key, &pub.params, WLF_SP800_208, stored->seeds, sizeof stored->seeds);
  key.pub = pub;

#ifdef WITH_TRAVERSAL
  uint64_t memory[384];
  wlf_paths *paths;
  if (wlf_traversal_init(&paths, memory, sizeof memory, &key, K, NULL) != WLF_OK)
    return WLF_INVALID;
  wlf_traversal_load(&mote.engine, &key, paths, stored->path,
                     wlf_traversal_state_bytes(&pub.params, K));
#else
  wlf_paths *paths = &(given){{.path = copy_path}, stored->path}.paths;
#endif

  wlf_reserve(&reservation, &key, &counter, 1);
  wlf_sign(&mote.engine, &key, paths, &reservation, message, size, signature, SIGNATURE_BYTES);
  wlf_wipe(&key, sizeof key);
  wlf_mmio_zeroise(&mote);
  return wlf_verify(&mote.engine, &pub, message, size, signature, SIGNATURE_BYTES);
}
