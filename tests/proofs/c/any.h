/* What the harnesses share: arbitrary inputs, and the checks on them. */
#ifndef WLF_FORMAL_ANY_H
#define WLF_FORMAL_ANY_H

#include "core/levels.h"
#include "core/xmss_set.h"

#define ASSUME(condition) __CPROVER_assume(condition)
#define PROVE(condition) __CPROVER_assert(condition, #condition)
#define READABLE(at, size) PROVE(__CPROVER_r_ok(at, size))
#define WRITABLE(at, size) PROVE(__CPROVER_w_ok(at, size))

/* The proof fails unless some run gets here with the condition true. */
#define COVER(condition) __CPROVER_assert(!(condition), "cover: " #condition)

/* To CBMC a variable without a value has every value. */
#define ANY(type) \
  ({              \
    type any;     \
    any;          \
  })

/* Exactly `size` bytes. CBMC keeps a pointer's top byte for itself, which bounds the size. */
static inline uint8_t *any_bytes(size_t size) {
  ASSUME(size <= SIZE_MAX >> 9);
  return __CPROVER_allocate(size, 0);
}

#ifndef FAMILY
#define FAMILY ANY(wlf_family)
#endif
#ifndef W
#define W ANY(unsigned)
#endif

/* Any set of XMSS's that a key can decode to: decode.c shows that there are no others. Where
 * products of its numbers would be too much for the solver, FAMILY and W fix some, and leave h and
 * d free. */
static inline wlf_params any_set(void) {
  wlf_params made;
  wlf_family family = FAMILY;
  unsigned h, d, w = W;
  ASSUME(wlf_xmss_params_make(&made, family, h, d, w) == WLF_OK);
  wlf_params set =
      WLF_XMSS_SET(family, h, d, WLF_LOG2(w)); /* the same, but constants stay constant */
  return set;
}

#endif
