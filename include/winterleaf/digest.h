/* A parameter set's hash for other uses, such as measuring firmware on the engine that signs. */
#ifndef WINTERLEAF_DIGEST_H
#define WINTERLEAF_DIGEST_H

#include "winterleaf/engine.h"

WLF_API_BEGIN

/* Writes n bytes: the scheme's hash of a message, with zeroes for all that precedes it. */
wlf_status wlf_digest(const wlf_engine *engine, const wlf_params *params, const void *data,
                      size_t size, uint8_t *digest);

WLF_API_END

#endif
