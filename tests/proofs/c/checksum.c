/* The checksum of any digest fits its digits, for the standard w and each n. */
#include "core/wots.h"
#include "tests/proofs/c/any.h"

static void sum(wlf_params params) {
  wlf_context ctx = {.params = &params};
  uint32_t checksum = wlf_wots_digits(&ctx, any_bytes(params.n)).checksum;
  PROVE(checksum >> (params.len - params.len1) * params.log_w == 0);
  COVER(checksum % 16 == 15);
}

int main(void) {
  sum((wlf_params)WLF_SET(WLF_SHA2_192, 10, 1, 4));
  sum((wlf_params)WLF_SET(WLF_SHA2_256, 10, 1, 4));
  sum((wlf_params)WLF_SET(WLF_SHA2_512, 10, 1, 4));
}
