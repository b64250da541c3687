/* The primitives of streams/rounds.h on Arm's SHA-2 instructions. A state is (ABCD, EFGH). */
#include <arm_neon.h>

INLINE vec swap_bytes(vec x) { return (vec)vrev32q_u8((uint8x16_t)x); }

INLINE vec pick_bytes(vec x, vec indices) {
  return (vec)vqtbl1q_u8((uint8x16_t)x, (uint8x16_t)indices);
}

INLINE void to_state(vec *first, vec *second) { (void)first, (void)second; }
INLINE void to_words(vec *first, vec *second) { (void)first, (void)second; }

INLINE void four_rounds(vec *abcd, vec *efgh, vec wk) {
  vec before = *abcd;
  *abcd = vsha256hq_u32(before, *efgh, wk);
  *efgh = vsha256h2q_u32(*efgh, before, wk);
}

INLINE vec next_words(vec w0, vec w1, vec w2, vec w3) {
  return vsha256su1q_u32(vsha256su0q_u32(w0, w1), w2, w3);
}
