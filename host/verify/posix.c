#include <signal.h>
#include <string.h>
#include <sys/stat.h>

#include "host/verify/system.h"

static bool look_at(const char *name, struct stat *status) {
  return (strcmp(name, "-") == 0 ? fstat(0, status) : stat(name, status)) == 0;
}

FILE *open_input(const char *name) { return strcmp(name, "-") == 0 ? stdin : fopen(name, "rb"); }

bool is_folder(const char *name) {
  struct stat status;
  return look_at(name, &status) && S_ISDIR(status.st_mode);
}

/* A descriptor's name may share the position of a regular file. */
bool is_stream(const char *name) {
  struct stat status;
  return strcmp(name, "-") == 0 || strcmp(name, "/dev/stdin") == 0 ||
         strncmp(name, "/dev/fd/", 8) == 0 ||
         (look_at(name, &status) && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool is_same_stream(const char *a, const char *b) {
  struct stat first, second;
  return is_stream(a) && is_stream(b) && look_at(a, &first) && look_at(b, &second) &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

int main(int argc, char **argv) {
  signal(SIGPIPE, SIG_IGN); /* a closed pipe is then an error like any other */
  return run(argc, argv);
}
