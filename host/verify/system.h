/* All that differs between POSIX and Windows. Names are UTF-8 there, and `-` is standard input. */
#ifndef WLF_VERIFY_SYSTEM_H
#define WLF_VERIFY_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

/* The program. The system's own entry point calls it. */
int run(int argc, char **argv);

/* Opens for binary reading, or returns NULL and sets errno. */
FILE *open_input(const char *name);

bool is_folder(const char *name);

/* Whether reading it may take its bytes away, as from a pipe. */
bool is_stream(const char *name);

bool is_same_stream(const char *a, const char *b);

#endif
