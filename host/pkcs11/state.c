#include "host/pkcs11/state.h"

#include <pthread.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static module_state state;

static void before_fork(void) { pthread_mutex_lock(&lock); }
static void in_parent(void) { pthread_mutex_unlock(&lock); }

/* A child starts with C_Initialize, as the standard says. Its parent's sessions are left alone,
 * since a thread that it lacks may have been changing one. */
static void in_child(void) {
  memset(&state, 0, sizeof state);
  pthread_cond_init(&changed, NULL);
  pthread_mutex_unlock(&lock);
}

__attribute__((constructor)) static void watch_forks(void) {
  pthread_atfork(before_fork, in_parent, in_child);
}

module_state *state_lock(void) {
  pthread_mutex_lock(&lock);
  return &state;
}

void state_unlock(void) {
  pthread_cond_broadcast(&changed);
  pthread_mutex_unlock(&lock);
}

void state_wait(void) { pthread_cond_wait(&changed, &lock); }
