/* The comparison of two roots of any length stays inside both. */
#include "core/verdict.h"

#include "tests/proofs/c/any.h"

int main(void) {
  uint8_t n;
  wlf_status status;
  ASSUME(n == 24 || n == 32 || n == WLF_MAX_N);
  wlf_verdict verdict = wlf_compare_roots(any_bytes(n), any_bytes(n), n, &status);
  PROVE(verdict != WLF_VALID || status == WLF_OK);
  COVER(verdict == WLF_INVALID);
}
