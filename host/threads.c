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
#ifdef CPU_COUNT
  cpu_set_t cores; /* the caller's, or none if the threads were not placed */
#endif
} task;

/* Linux often starts a thread on its maker's core, and moves it only at the next tick. That wait is
 * much of a job of some milliseconds. So a thread starts on another core, and then may use any. */
static void place_elsewhere(pthread_attr_t *attributes, task *t) {
#if defined(CPU_COUNT) && defined(__GLIBC__)
  int own = sched_getcpu();
  if (own < 0 || sched_getaffinity(0, sizeof t->cores, &t->cores) != 0) return;
  cpu_set_t others = t->cores;
  CPU_CLR((size_t)own, &others);
  if (CPU_COUNT(&others) > 0) pthread_attr_setaffinity_np(attributes, sizeof others, &others);
#else
  (void)attributes, (void)t;
#endif
}

static void *assist(void *argument) {
  const task *t = argument;
#ifdef CPU_COUNT
  if (CPU_COUNT(&t->cores) > 0) sched_setaffinity(0, sizeof t->cores, &t->cores);
#endif
  t->work(t->job, false);
  return NULL;
}

void wlf_work_together(size_t threads, wlf_work work, void *job) {
  task t = {.work = work, .job = job};
  pthread_t others[MAX_THREADS];
  size_t wanted = WLF_MIN(threads, MAX_THREADS), started = 0;
  pthread_attr_t attributes;
  if (wanted > 1 && pthread_attr_init(&attributes) == 0) {
    place_elsewhere(&attributes, &t);
    while (started + 1 < wanted && pthread_create(&others[started], &attributes, assist, &t) == 0) {
      started++;
    }
    pthread_attr_destroy(&attributes);
  }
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
