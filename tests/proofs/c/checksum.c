/* The checksum of any digest fits its digits, for each standard w and n. */
#include "core/ots_chains.h"
#include "tests/proofs/c/any.h"

static void sum(wlf_params params) {
  wlf_context ctx = {.params = &params, .shape = wlf_xmss_shape(&params, 0)};
  const uint8_t *digest = any_bytes(params.n);
  uint32_t checksum = 0;
  for (uint32_t chain = 0; chain < params.len1; chain++)
    wlf_next_digit(&ctx, digest, chain, &checksum);
  PROVE(checksum >> (params.len - params.len1) * params.log_w == 0);
  COVER(checksum % 16 == 15);
}

int main(void) {
  sum((wlf_params)WLF_XMSS_SET(WLF_SHA2_192, 10, 1, 4));
  sum((wlf_params)WLF_XMSS_SET(WLF_SHA2_256, 10, 1, 4));
  sum((wlf_params)WLF_XMSS_SET(WLF_SHA2_512, 10, 1, 4));
  sum((wlf_params)WLF_XMSS_SET(WLF_SHA2_192, 10, 1, 8)); /* LMS counts its chains alike */
  sum((wlf_params)WLF_XMSS_SET(WLF_SHA2_256, 10, 1, 8));
}
