/* Single levels of XMSS, and software without its optimisations: for the paper's smaller tables. */
#ifndef WLF_SOC_MONITOR_LEVELS_H
#define WLF_SOC_MONITOR_LEVELS_H

#include "winterleaf/engine.h"
#include "winterleaf/params.h"

/* `buffer` holds the level's number and the seeds, and gets the result. `cycles` are those of one
 * call, with the seeds loaded and the caches warm. */
wlf_status run_level(const wlf_engine *engine, const wlf_params *params, uint8_t *buffer,
                     uint64_t *cycles);

/* The portable engine with neither optimisation (0), with fixed lengths alone (1), or with the
 * cached first block too (2). */
const wlf_engine *with_optimisations(unsigned count);

#endif
