#include "core/scrub.h"

#include "core/hash_blocks.h"

/* The buffers on the way from a leaf down to the rounds, and room for those frames' other words.
 * tests/assurance checks that it is enough. */
enum {
  BUFFER_BYTES = 2 * sizeof(wlf_hash_state) + 2 * WLF_PADDED_BYTES + 2 * WLF_VALUE_BYTES,
  SPILLED_BYTES = __STDC_HOSTED__ ? 4096 : 768 /* vectorising compilers spill most */
};

__attribute__((noinline)) void wlf_scrub_stack(void) {
  WLF_ALIGNED uint8_t stack[BUFFER_BYTES + SPILLED_BYTES];
  wlf_wipe(stack, sizeof stack);
}
