/* The target CPU's engines, which x86/ or arm/ supplies. Each is compiled for its own instructions,
 * and checks for them when it is bound. Both lists end with NULL. */
#ifndef WLF_ENGINES_CPU_H
#define WLF_ENGINES_CPU_H

#include "core/context.h"

#ifdef WLF_CPU_ENGINES

const wlf_engine *const *wlf_cpu_engines(void);

/* The same, with the fastest for a family first. */
const wlf_engine *const *wlf_cpu_ranking(wlf_family family);

#else

static inline const wlf_engine *const *wlf_cpu_engines(void) {
  static const wlf_engine *const none[] = {NULL};
  return none;
}

static inline const wlf_engine *const *wlf_cpu_ranking(wlf_family family) {
  (void)family;
  return wlf_cpu_engines();
}

#endif

#endif
