/* What needs an operating system: finding this CPU's engines, and threads. */
#ifndef WINTERLEAF_HOST_H
#define WINTERLEAF_HOST_H

#include "winterleaf/engine.h"
#include "winterleaf/params.h"
#include "winterleaf/verify.h"

WLF_API_BEGIN

/* Lists the engines in this build, then returns NULL. */
const wlf_engine *wlf_engine_at(size_t position);

/* Whether this CPU can run the engine. If not, using it gives WLF_ERR_UNSUPPORTED. */
bool wlf_engine_available(const wlf_engine *engine);

/* The fastest engine that this CPU has for a parameter set. One that fails a known-answer test is
 * passed over. The test runs on the first call for each family. */
const wlf_engine *wlf_engine_best(const wlf_params *params);

/* Told, on the calling thread, of the leaves built since its last call. Returns false to cancel. */
typedef bool (*wlf_progress)(void *user, uint64_t leaves);

/* Makes an engine that shares `inner`'s work on trees among threads: one for each usable core if
 * `threads` is 0. Hardware gets one. No thread outlives a call. `progress` may be NULL. Returns
 * NULL without memory. */
wlf_engine *wlf_thread_pool_new(const wlf_engine *inner, unsigned threads, wlf_progress progress,
                                void *user);
void wlf_thread_pool_free(wlf_engine *pool);

/* A message and its supposed signature. wlf_verify_many fills the last two members. */
typedef struct wlf_claim {
  const void *message;
  size_t message_size;
  const uint8_t *signature;
  size_t signature_size;
  wlf_verdict verdict; /* accept only on `== WLF_VALID` */
  wlf_status status;   /* why it was WLF_INVALID */
} wlf_claim;

/* Gives each claim the verdict that wlf_verify would, in less time: signatures share the engine's
 * lanes, on `threads` threads, or one for each usable core if that is 0. Hardware gets one. */
void wlf_verify_many(const wlf_engine *engine, const wlf_public_key *key, wlf_claim *claims,
                     size_t count, unsigned threads);

/* The cores that this process may run on. */
unsigned wlf_usable_cores(void);

WLF_API_END

#endif
