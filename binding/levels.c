/* The chain and leaf levels on their own, which `hw run` measures. They are not public API. */
#include "binding/levels.h"

#include "core/engine.h"

wlf_status wlf_run_chain(const wlf_engine *engine, const wlf_private_key *key, uint8_t *value) {
  wlf_context ctx;
  wlf_chain chain = {.value = value, .stop = (uint8_t)((1u << key->pub.params.log_w) - 1)};
  if (wlf_context_init(&ctx, engine, &key->pub, key) == WLF_OK) wlf_chains(&ctx, 0, &chain, 1);
  return ctx.status;
}

wlf_status wlf_run_leaf(const wlf_engine *engine, const wlf_private_key *key, uint8_t *value) {
  wlf_context ctx;
  if (wlf_context_init(&ctx, engine, &key->pub, key) == WLF_OK) wlf_leaves(&ctx, 0, 1, value);
  return ctx.status;
}
