/* The one driver for every hardware design. It is an engine: pass it wherever one is taken.
 * It is freestanding, and serves one thread at a time. A design that signs or verifies by itself
 * also serves one message at a time: starting any other work makes an unfinished one fail.
 * After the design has been reset, or has reported an error such as a tamper or a fault, all work
 * fails with WLF_ERR_DEVICE until the program calls wlf_mmio_zeroise. The driver sees a reset by
 * IRQ_ENABLE.ERROR, which it keeps set, so an error raises the interrupt even while it polls. */
#ifndef WINTERLEAF_MMIO_H
#define WINTERLEAF_MMIO_H

#include "winterleaf/sign.h"
#include "winterleaf/verify.h"

WLF_API_BEGIN

/* Reaches the design's 32-bit registers by their offsets: on a SoC, with one load or store.
 * A build that defines WLF_MMIO_BASE as their address does that itself, and takes a NULL bus. */
typedef struct wlf_bus {
  uint32_t (*read)(void *user, uint32_t offset);
  void (*write)(void *user, uint32_t offset, uint32_t value);
  void *user;
} wlf_bus;

/* One transfer of the `stream` design's AXI4-Stream. */
typedef struct wlf_streamed {
  uint8_t value[32]; /* TDATA, low byte first */
  uint32_t place;    /* TUSER */
} wlf_streamed;

typedef struct wlf_mmio {
  wlf_engine engine;

  /* These may be changed after wlf_mmio_open. */
  uint32_t timeout_polls; /* how often a command's status is polled before WLF_ERR_TIMEOUT */
  bool sideload;          /* SK_SEED comes from the sideload port, and the key's own is ignored */
  bool isochronous;       /* from the next reservation on, a core takes one time for every digest */

  /* For the `stream` design: takes its next node, or returns false if none has come yet. It is
   * given the bus's `user`. */
  bool (*receive)(void *user, wlf_streamed *node);

  /* For a design with the DMA port: starts the system's DMA engine on one packet, and returns
   * without waiting for it, or returns false. The packet before it has gone by then. After a failed
   * call of the driver, stop that engine: it may hold the rest of one. */
  bool (*send)(void *user, const void *packet, size_t size);

  /* The rest is private. */
  wlf_bus bus;
  uint32_t features;
  bool has_seeds;
  uint32_t address[4];
  bool has_address, has_prf_state, has_set, listening, root_locked;
  uint32_t message_number, reserved_end;
  uint8_t reserved_root[32], locked_root[32];
  void (*sleep)(void *user);
  void *sleep_user;

  /* For the designs with LMS or SLH-DSA: SCHEME, the layer that it and SET are for, the tree whose
   * seeds or reservation it holds, and the indices that remain of the reservation that is being
   * signed from. */
  uint32_t scheme, set_layer, seeded_layer;
  uint64_t seeded_tree;
  wlf_reservation remaining;
} wlf_mmio;

/* Finds the design, and zeroises it. The engine is then &device->engine. It refuses the sets that
 * the design does not serve. */
wlf_status wlf_mmio_open(wlf_mmio *device, const wlf_bus *bus);

/* Enables the interrupt for DONE, and calls `sleep` between two polls; NULL undoes both. `sleep`
 * returns once the interrupt is high, and after some time even if not: `timeout_polls` counts its
 * calls. The interrupt stays high until the next command, so a handler should mask it, in the
 * interrupt controller. A design with the DMA port also raises it for LISTENS. */
void wlf_mmio_use_interrupt(wlf_mmio *device, void (*sleep)(void *user), void *user);

/* Stops the design and clears all that it holds, with its error and its alert. Call it after
 * signing or making a key, and after a reset. */
wlf_status wlf_mmio_zeroise(wlf_mmio *device);

/* Locks this key's root into a `core-*` design until its next reset, so that VERDICT can be valid
 * for no other key. The engine then refuses every other key, also after another wlf_mmio_open.
 * WLF_ERR_UNSUPPORTED: the design has no lock, or is locked to another root.
 * WLF_ERR_DEVICE: a reset or an error came between. Reset the design, zeroise, and lock again. */
wlf_status wlf_mmio_lock_root(wlf_mmio *device, const wlf_public_key *key);

/* wlf_verify through the DMA port: `send` gets the signature and then the message, and the CPU
 * sleeps or polls until the verdict. The time-out grows by a poll for each byte of the message.
 * `*status` says why a verdict is WLF_INVALID. It is WLF_ERR_UNSUPPORTED without the port or
 * `send`, and for any key but XMSS's with n = 32, or a message of 0 bytes or of 1 GiB and up: use
 * wlf_verify for those. */
WLF_MUST_USE wlf_verdict wlf_mmio_verify(wlf_mmio *device, const wlf_public_key *key,
                                         const void *message, size_t message_size,
                                         const uint8_t *signature, size_t signature_size,
                                         wlf_status *status);

/* Writes the 32 bytes of a message's SHA-256, or of its SHAKE256 on a design without SHA-256. It
 * uses `send` where it can. WLF_ERR_UNSUPPORTED: the design lacks the option `digest`. */
WLF_MUST_USE wlf_status wlf_mmio_digest(wlf_mmio *device, const void *message, size_t size,
                                        uint8_t *digest);

/* The rest is for a design with a node memory. A tree's root lies in slot 1, and the children of
 * slot i in 2i and 2i + 1, so a leaf's path is the slots ((2^h + leaf) >> j) ^ 1. Zeroising leaves
 * them as they are. */
wlf_status wlf_mmio_read_nodes(wlf_mmio *device, size_t slot, size_t count, uint8_t *nodes);
wlf_status wlf_mmio_write_nodes(wlf_mmio *device, size_t slot, size_t count, const uint8_t *nodes);

/* Makes that memory a one-tree key's source of paths, for use with the same design as the engine.
 * wlf_keygen fills it. `memory` is aligned as for any type. */
enum { WLF_MMIO_PATHS_BYTES = 104 };
wlf_status wlf_mmio_paths_init(wlf_paths **paths, void *memory, size_t size,
                               const wlf_private_key *key);

WLF_API_END

#endif
