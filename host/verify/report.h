/* What the program prints, as `winterleaf verify` does, and its exit status. */
#ifndef WLF_VERIFY_REPORT_H
#define WLF_VERIFY_REPORT_H

#include "host/verify/keys.h"

enum { EXIT_VALID = 0, EXIT_INVALID = 1, EXIT_FAILED = 2 };

typedef enum cause { NO_PROBLEM, INVALID_SIGNATURE, USAGE, BAD_INPUT, BAD_FILE } cause;

typedef struct problem {
  cause cause;
  char *message; /* on the heap */
} problem;

/* A file is valid only if it has a signer. If not, it has a problem. */
typedef struct outcome {
  const char *file;
  const trusted_key *signer;
  uint64_t index;
  problem problem;
} outcome;

/* Gives zeroed memory, or ends the program with EXIT_FAILED. */
void *allocate(size_t count, size_t size);

/* The text is on the heap. */
char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));
#define PROBLEM(cause, ...) ((problem){cause, formatted(__VA_ARGS__)})

void show_valid(const outcome *valid, bool name_the_key);
void show_problem(problem p);

/* `failure` is NULL if all are valid. With no `outcomes`, the object has only the error. */
void show_json(const problem *failure, const outcome *outcomes, size_t count);

#endif
