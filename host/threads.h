#ifndef WLF_HOST_THREADS_H
#define WLF_HOST_THREADS_H

#include "winterleaf/base.h"

/* Does parts of a job until none is left. `is_caller` is true on the thread that started it. */
typedef void (*wlf_work)(void *job, bool is_caller);

/* Runs `work` on the calling thread and on up to `threads` - 1 others, and waits for all. The share
 * of a thread that cannot be started falls to the rest. */
void wlf_work_together(size_t threads, wlf_work work, void *job);

#endif
