#ifndef WLF_BINDING_LEVELS_H
#define WLF_BINDING_LEVELS_H

#include "winterleaf/winterleaf.h"

WLF_API_BEGIN

/* Takes `value` along the whole first chain of the first leaf. */
wlf_status wlf_run_chain(const wlf_engine *engine, const wlf_private_key *key, uint8_t *value);

/* Writes the first leaf. */
wlf_status wlf_run_leaf(const wlf_engine *engine, const wlf_private_key *key, uint8_t *value);

WLF_API_END

#endif
