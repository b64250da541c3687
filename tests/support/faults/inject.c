/* A preloaded library that counts a process's writes and syncs, and makes one of them go wrong. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/types.h>

/* In the order of MODES in driver.py. */
enum mode { KILL, TEAR_AND_KILL, FAIL_ONCE, FAIL_FOR_GOOD, INTERRUPT };

static int armed, countdown, struck;
static enum mode mode;
static FILE *trace;

/* `position` counts calls from 0. Each call is traced to `path`, as its name and its file. */
void inject_arm(int position, enum mode how, const char *path) {
  trace = fopen(path, "w");
  setvbuf(trace, NULL, _IONBF, 0);
  armed = 1, countdown = position, mode = how;
}

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
extern ssize_t readlink(const char *, char *, size_t);

static int strikes(const char *call, int descriptor, const char *path) {
  if (!armed || (!path && descriptor <= 2)) return 0;
  char link[40], file[4096] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  if (!path && readlink(link, file, sizeof file - 1) < 0) return 0;
  fprintf(trace, "%s %s\n", call, path ? path : file);
  if (countdown-- != 0 && !(struck && mode == FAIL_FOR_GOOD)) return 0;
  if (mode == KILL || (mode == TEAR_AND_KILL && !strstr(call, "write"))) raise(SIGKILL);
  if (mode == INTERRUPT) return raise(SIGINT);
  errno = mode == FAIL_ONCE ? EIO : ENOSPC;
  return struck = 1;
}

#define WRITE(name, parameters, ...)                               \
  ssize_t name parameters {                                        \
    if (!strikes(#name, fd, NULL)) return REAL(name)(__VA_ARGS__); \
    if (mode != TEAR_AND_KILL) return -1;                          \
    size /= 2;                                                     \
    REAL(name)(__VA_ARGS__);                                       \
    return raise(SIGKILL);                                         \
  }

#define OTHER(name, parameters, fd, path, ...) \
  int name parameters { return strikes(#name, fd, path) ? -1 : REAL(name)(__VA_ARGS__); }

WRITE(write, (int fd, const void *data, size_t size), fd, data, size)
WRITE(pwrite, (int fd, const void *data, size_t size, off_t at), fd, data, size, at)
WRITE(pwrite64, (int fd, const void *data, size_t size, off64_t at), fd, data, size, at)
OTHER(fsync, (int fd), fd, NULL, fd)
OTHER(fdatasync, (int fd), fd, NULL, fd)
OTHER(syncfs, (int fd), fd, NULL, fd)
OTHER(unlink, (const char *path), -1, path, path)
OTHER(ftruncate64, (int fd, off64_t size), fd, NULL, fd, size)
OTHER(symlink, (const char *from, const char *to), -1, to, from, to)
OTHER(linkat, (int a, const char *from, int b, const char *to, int f), -1, to, a, from, b, to, f)
OTHER(link, (const char *from, const char *to), -1, to, from, to)
OTHER(rename, (const char *from, const char *to), -1, to, from, to)
