/* Linked into a C program with inject.c, this arms the fault that FAULT names: "POSITION MODE". */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

void inject_arm(int position, unsigned mode, const char *path);

__attribute__((constructor)) static void arm(void) {
  int position;
  unsigned mode;
  signal(SIGINT, SIG_DFL); /* a shell starts its background jobs with it ignored */
  const char *fault = getenv("FAULT");
  if (fault && sscanf(fault, "%d %u", &position, &mode) == 2) inject_arm(position, mode, "trace");
}
