/* The comparison that ends a verification. */
#ifndef WLF_CORE_VERDICT_H
#define WLF_CORE_VERDICT_H

#include "winterleaf/verify.h"

/* Compares twice, and each comparison can turn only half of the verdict's bits: no single branch
 * decides it. The verdict is compared with nothing, since that would leave WLF_VALID in a register,
 * for a skipped instruction to pass on. */
static inline wlf_verdict wlf_compare_roots(const volatile uint8_t *found,
                                            const volatile uint8_t *root, size_t n,
                                            wlf_status *status) {
  const uint32_t all = WLF_VALID ^ WLF_INVALID;
  volatile wlf_verdict verdict = WLF_INVALID;
  size_t same = 0;
  for (size_t i = 0; i < n; i++) same += found[i] == root[i];
  if (same == n) verdict ^= all & 0x0000ffff;
  for (size_t i = 0; i < n; i++) same += found[i] == root[i];
  if (same == 2 * n) verdict ^= all & 0xffff0000;
  *status = same == 2 * n ? WLF_OK : WLF_ERR_MISMATCH;
  return verdict;
}

#endif
