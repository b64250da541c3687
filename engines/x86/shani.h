/* The primitives of streams/rounds.h on the SHA extensions. A state is (ABEF, CDGH). */
#include <immintrin.h>

INLINE vec swap_bytes(vec x) {
  return (vec)_mm_shuffle_epi8((__m128i)x, _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203));
}

INLINE vec pick_bytes(vec x, vec indices) {
  return (vec)_mm_shuffle_epi8((__m128i)x, (__m128i)indices);
}

INLINE void to_state(vec *first, vec *second) {
  vec abcd = *first, efgh = *second;
  *first = (vec){efgh[1], efgh[0], abcd[1], abcd[0]};
  *second = (vec){efgh[3], efgh[2], abcd[3], abcd[2]};
}

INLINE void to_words(vec *first, vec *second) {
  __m128 abef = (__m128)*first, cdgh = (__m128)*second;
  *first = (vec)_mm_shuffle_ps(abef, cdgh, 0xbb);
  *second = (vec)_mm_shuffle_ps(abef, cdgh, 0x11);
}

INLINE void four_rounds(vec *abef, vec *cdgh, vec wk) {
  __m128i early = (__m128i)wk, late = _mm_shuffle_epi32(early, 0x0e);
  *cdgh = (vec)_mm_sha256rnds2_epu32((__m128i)*cdgh, (__m128i)*abef, early);
  *abef = (vec)_mm_sha256rnds2_epu32((__m128i)*abef, (__m128i)*cdgh, late);
}

INLINE vec next_words(vec w0, vec w1, vec w2, vec w3) {
  __m128i partial = _mm_add_epi32(_mm_sha256msg1_epu32((__m128i)w0, (__m128i)w1),
                                  _mm_alignr_epi8((__m128i)w3, (__m128i)w2, 4));
  return (vec)_mm_sha256msg2_epu32(partial, (__m128i)w3);
}
