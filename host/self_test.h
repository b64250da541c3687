#ifndef WLF_HOST_SELF_TEST_H
#define WLF_HOST_SELF_TEST_H

#include "winterleaf/engine.h"

/* Whether the engine runs here, and gives a family's known answer on every level that CPU engines
 * supply. It takes the work of less than one verification. */
bool wlf_self_test(const wlf_engine *engine, wlf_family family);

#endif
