#include "host/verify/report.h"

#include "core/set.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

#include "host/verify/text.h"

void *allocate(size_t count, size_t size) {
  void *memory = calloc(count, size);
  if (memory) return memory;
  fputs("error: out of memory. Raise this process's memory limit.\n", stderr);
  exit(EXIT_FAILED);
}

char *formatted(const char *format, ...) {
  va_list arguments, again;
  va_start(arguments, format);
  va_copy(again, arguments);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  char *text = allocate(size, 1);
  vsnprintf(text, size, format, again);
  va_end(again);
  va_end(arguments);
  return text;
}

void show_valid(const outcome *valid, bool name_the_key) {
  put_printable(valid->file, stdout);
  printf(": valid (%s", valid->signer->set);
  if (!wlf_is_stateless(&valid->signer->key.params)) {
    printf(", index %" PRIu64 "%s", valid->index, valid->index == UINT64_MAX ? " or above" : "");
  }
  if (name_the_key) {
    fputs(", signed by ", stdout);
    put_printable(valid->signer->pub, stdout);
  }
  printf("), key %s\n", valid->signer->fingerprint);
}

void show_problem(problem p) {
  fflush(stdout); /* the two may be one file */
  fputs("error: ", stderr);
  put_printable(p.message, stderr);
  fputc('\n', stderr);
}

static void put_member(const char *before, int indent, const char *name, const char *text) {
  printf("%s\n%*s\"%s\": ", before, indent, "", name);
  put_json_string(text, stdout);
}

static void put_problem(const char *before, int indent, problem p) {
  static const char *const codes[] = {[NO_PROBLEM] = "internal",
                                      [INVALID_SIGNATURE] = "invalid_signature",
                                      [USAGE] = "usage",
                                      [BAD_INPUT] = "bad_input",
                                      [BAD_FILE] = "file"};
  put_member(before, indent, "error", codes[p.cause]);
  put_member(",", indent, "message", p.message);
}

static void put_outcome(const outcome *o) {
  put_member("\n    {", 6, "file", o->file);
  printf(",\n      \"valid\": %s", o->signer ? "true" : "false");
  if (o->signer) {
    put_member(",", 6, "pub", o->signer->pub);
    put_member(",", 6, "params", o->signer->set);
    put_member(",", 6, "fingerprint", o->signer->fingerprint);
    if (o->index == UINT64_MAX) { /* or any above it, or none */
      fputs(",\n      \"index\": null", stdout);
    } else {
      printf(",\n      \"index\": %" PRIu64, o->index);
    }
  } else {
    put_problem(",", 6, o->problem);
  }
  fputs("\n    }", stdout);
}

void show_json(const problem *failure, const outcome *outcomes, size_t count) {
  if (outcomes) printf("{\n  \"valid\": %s", failure ? "false" : "true");
  if (failure) put_problem(outcomes ? "," : "{", 2, *failure);
  for (size_t i = 0; i < count; i++) {
    fputs(i == 0 ? ",\n  \"files\": [" : ",", stdout);
    put_outcome(&outcomes[i]);
  }
  puts(outcomes ? "\n  ]\n}" : "\n}");
}
