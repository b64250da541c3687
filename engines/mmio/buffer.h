/* A `core-*` design's signature buffer and node memory, through ADDRESS and DATA. */
#ifndef WLF_ENGINES_MMIO_BUFFER_H
#define WLF_ENGINES_MMIO_BUFFER_H

#include "engines/mmio/bus.h"

/* A place is counted in values. The node memory starts at this one. */
enum { NODES = WLF_ADDRESS_NODES_MASK / (N / 4) };

static inline void seek(const wlf_mmio *device, uint32_t place) {
  put(device, WLF_REG_ADDRESS, place * (N / 4));
}

void wlf_mmio_write_data(const wlf_mmio *device, const uint8_t *bytes, size_t size);
void wlf_mmio_read_data(const wlf_mmio *device, uint8_t *bytes, size_t size);

/* Writes a value of n bytes, and zeroes up to the next place. */
void wlf_mmio_write_value(const wlf_mmio *device, const uint8_t *value, size_t n);

/* Leaves ADDRESS after the root. A locked root stays as it is. */
void wlf_mmio_write_root(const wlf_mmio *device, const uint8_t *root, size_t n);

/* Reads values that a command has left, and fails if the design has lost them meanwhile. */
void wlf_mmio_fetch(wlf_context *ctx, uint32_t first, size_t count, uint8_t *values);

#endif
