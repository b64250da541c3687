/* Seals on what a device stores. The last n of `size` bytes are H_msg of the others, with a secret
 * in place of the randomiser: PRF(SK_PRF, 2^64 - 1), an index that no signature has. */
#ifndef WLF_CORE_SEAL_H
#define WLF_CORE_SEAL_H

#include "core/engine.h"

void wlf_seal(wlf_context *ctx, uint8_t *bytes, size_t size);
bool wlf_is_sealed(wlf_context *ctx, const uint8_t *bytes, size_t size);

#endif
