/* Compilers spill a hash's working variables where no wipe can name them, and those give its input
 * back. So whatever has hashed a secret clears the stack that its callees used. */
#ifndef WLF_CORE_SCRUB_H
#define WLF_CORE_SCRUB_H

#include "core/levels.h"

void wlf_scrub_stack(void);

static inline void wlf_scrub(const wlf_context *ctx) {
  if (!wlf_levels_of(ctx).keeps_secrets) wlf_scrub_stack();
}

#endif
