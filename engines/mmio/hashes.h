/* Single hashes on the hardware: the level `absorb`, and the members of a wlf_xmss_kernel. */
#ifndef WLF_ENGINES_MMIO_HASHES_H
#define WLF_ENGINES_MMIO_HASHES_H

#include "engines/mmio/bus.h"

wlf_absorber wlf_mmio_absorb;

/* A keyed hash that the driver pads, for a design with the compression function alone. */
void wlf_mmio_padded(wlf_context *ctx, wlf_function function, const uint8_t *key,
                     const uint8_t *data, size_t size, uint8_t *out);

void wlf_mmio_keyed(wlf_context *ctx, wlf_function function, const uint8_t *key,
                    const uint8_t *data, size_t size, uint8_t *out);
void wlf_mmio_thash(wlf_context *ctx, wlf_function function, uint8_t *adrs, uint8_t *values,
                    uint8_t *out);
void wlf_mmio_secrets(wlf_context *ctx, const wlf_chains *chains);

#endif
