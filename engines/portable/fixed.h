/* WLF_FIXED_ENGINE for software alone. Calls ignore their `engine`, which may be NULL. */
#include "engines/portable/portable.h"

static inline wlf_status wlf_bind(wlf_context *ctx) {
  (void)ctx;
  return WLF_OK;
}

#define wlf_levels_of wlf_portable_levels
