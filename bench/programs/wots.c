/* Firmware that reads the seeds from the UART, and makes the first WOTS+ public key: 67 secrets and
 * their chains. It sends the cycles, then the key. */
#include "core/ots_secret.h"

#include "soc/runtime/soc.h"

enum { VALUE = 32, LEN = 67 };

int main(void) {
  static WLF_ALIGNED uint8_t seeds[3 * VALUE], values[LEN * VALUE];
  wlf_mmio device;
  wlf_params params;
  wlf_private_key key;
  wlf_context ctx;
  const wlf_engine *engine = soc_engine(&device);
  soc_receive(seeds, sizeof seeds);
  wlf_params_make(&params, WLF_FIXED_FAMILY, WLF_FIXED_H, 1, 16);
  wlf_private_key_init(&key, &params, WLF_SP800_208, seeds, sizeof seeds);

  uint64_t start = soc_cycles();
  if (wlf_context_init(&ctx, engine, &key.pub, &key) != WLF_OK) return 1;
  for (wlf_chains chains = {0}; wlf_next_batch(&ctx, &chains);) {
    chains.values = values + chains.first * VALUE;
    wlf_chains_from_secrets(&ctx, &chains);
  }
  uint64_t cycles = soc_cycles() - start;
  soc_send(&cycles, sizeof cycles);
  soc_send(values, sizeof values);
  return (int)ctx.status;
}
