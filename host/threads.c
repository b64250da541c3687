#define _GNU_SOURCE
#include "host/threads.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include "core/bytes.h"
#include "winterleaf/host.h"

enum { MAX_THREADS = 256 };

typedef struct task {
  wlf_work work;
  void *job;
} task;

static void *assist(void *argument) {
  const task *t = argument;
  t->work(t->job, false);
  return NULL;
}

void wlf_work_together(size_t threads, wlf_work work, void *job) {
  task t = {work, job};
  pthread_t others[MAX_THREADS];
  size_t wanted = WLF_MIN(threads, MAX_THREADS), started = 0;
  while (started + 1 < wanted && pthread_create(&others[started], NULL, assist, &t) == 0) started++;
  work(job, true);
  while (started > 0) pthread_join(others[--started], NULL);
}

unsigned wlf_usable_cores(void) {
#ifdef CPU_COUNT
  cpu_set_t set;
  if (sched_getaffinity(0, sizeof set, &set) == 0) return (unsigned)CPU_COUNT(&set);
#endif
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 0 ? (unsigned)online : 1;
}
