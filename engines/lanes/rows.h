/* What any work on a kernel's lanes needs. */
#ifndef WLF_ENGINES_LANES_ROWS_H
#define WLF_ENGINES_LANES_ROWS_H

INLINE numbers counting_from(uint32_t first) {
  numbers x = {0};
  UNROLLED for (uint32_t lane = 0; lane < LANES; lane++) x[lane] = lane;
  return x + first;
}

/* Writes the values of the first `count` lanes, or of all if there are fewer. */
INLINE void get_row(const values *row, size_t count, uint8_t *out) {
  for (size_t lane = 0; lane < WLF_MIN(count, LANES); lane++) get(row, lane, out + lane * WLF_N);
}

#ifndef STACK_VECTORS
#define STACK_VECTORS 256
#endif

/* Clears the stack below the caller, where the kernel spilled secrets. A kernel that needs more
 * says so, and tests/assurance checks that it is enough. */
SHARED void scrub(void) {
  uint8_t stack[STACK_VECTORS * sizeof(vec)];
  wlf_wipe(stack, sizeof stack);
}

#endif
