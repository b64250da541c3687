/* The one driver for every hardware design. It is an engine: pass it wherever one is taken.
 * It is freestanding, and serves one thread at a time. */
#ifndef WINTERLEAF_MMIO_H
#define WINTERLEAF_MMIO_H

#include "winterleaf/engine.h"
#include "winterleaf/params.h"

WLF_API_BEGIN

/* Reaches the design's 32-bit registers by their offsets: on a SoC, with one load or store.
 * A build that defines WLF_MMIO_BASE as their address does that itself, and takes a NULL bus. */
typedef struct wlf_bus {
  uint32_t (*read)(void *user, uint32_t offset);
  void (*write)(void *user, uint32_t offset, uint32_t value);
  void *user;
} wlf_bus;

typedef struct wlf_mmio {
  wlf_engine engine;

  /* These two may be changed after wlf_mmio_open. */
  uint32_t patience; /* how often a command's status is polled before WLF_ERR_TIMEOUT */
  bool sideload;     /* SK_SEED comes from the sideload port, and the key's own is ignored */

  /* The rest is private. */
  wlf_bus bus;
  uint32_t features;
  bool has_seeds;
  uint32_t place[4];
  bool has_place, has_prf_state;
  void (*sleep)(void *user);
  void *sleep_user;
} wlf_mmio;

/* Finds the design, and zeroises it. The engine is then &device->engine. It refuses all but the
 * SHA-256 sets with n = 32. */
wlf_status wlf_mmio_open(wlf_mmio *device, const wlf_bus *bus);

/* Enables the design's interrupt, and calls `sleep` between two polls; NULL undoes both. `sleep`
 * returns once the interrupt is high, and after some time even if not: `patience` counts its calls.
 * The interrupt stays high until the next command, so a handler should mask it. */
void wlf_mmio_use_interrupt(wlf_mmio *device, void (*sleep)(void *user), void *user);

/* Stops the design and clears all that it holds. Call it after signing or making a key. */
wlf_status wlf_mmio_zeroise(wlf_mmio *device);

WLF_API_END

#endif
