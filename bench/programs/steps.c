/* Takes 16 chains from their starts to their ends, for counting instructions.
 * Usage: steps SET ENGINE LOG_W */
#include <stdlib.h>
#include <string.h>

#include "core/levels.h"
#include "core/ots_chains.h"
#include "winterleaf/host.h"

enum { CHAINS = 16 };

int main(int argc, char **argv) {
  static WLF_ALIGNED uint8_t values[CHAINS * WLF_MAX_N];
  wlf_public_key key = {0};
  wlf_params set;
  wlf_context ctx;
  const wlf_engine *engine;
  if (argc != 4 || wlf_params_from_name(&set, argv[1]) != WLF_OK) return 2;
  for (size_t i = 0; (engine = wlf_engine_at(i)) && strcmp(wlf_engine_name(engine), argv[2]);) i++;
  if (!engine || wlf_params_make(&key.params, set.family, 2, 1, 1u << atoi(argv[3])) != WLF_OK ||
      wlf_context_init(&ctx, engine, &key, NULL) != WLF_OK) {
    return 2;
  }
  wlf_chains batch = {.count = CHAINS, .values = values};
  (ctx.levels.chains ? ctx.levels.chains : wlf_advance_chains)(&ctx, &batch);
  return ctx.status != WLF_OK;
}
