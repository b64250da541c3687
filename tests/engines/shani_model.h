/* The primitives of x86/shani.h, with the three SHA instructions in plain C as Intel's manual
 * defines them, so that any x86 CPU tests that kernel. */
#include <immintrin.h>

SHARED uint32_t turn(uint32_t x, unsigned n) { return x >> n | x << (32 - n); }

SHARED __m128i model_rnds2(__m128i cdgh, __m128i abef, __m128i wk) {
  vec x = (vec)abef, y = (vec)cdgh;
  uint32_t a = x[3], b = x[2], c = y[3], d = y[2], e = x[1], f = x[0], g = y[1], h = y[0];
  for (int i = 0; i < 2; i++) {
    uint32_t t1 =
        ((e & f) ^ (~e & g)) + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((vec)wk)[i] + h;
    uint32_t t2 = ((a & b) ^ (a & c) ^ (b & c)) + (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22));
    h = g, g = f, f = e, e = d + t1, d = c, c = b, b = a, a = t1 + t2;
  }
  return (__m128i)(vec){f, e, b, a};
}

SHARED __m128i model_msg1(__m128i first, __m128i second) {
  vec w = (vec)first;
  for (int i = 0; i < 4; i++) {
    uint32_t x = i < 3 ? w[i + 1] : ((vec)second)[0];
    w[i] += turn(x, 7) ^ turn(x, 18) ^ x >> 3;
  }
  return (__m128i)w;
}

SHARED __m128i model_msg2(__m128i partial, __m128i last) {
  vec w = (vec)partial;
  for (int i = 0; i < 4; i++) {
    uint32_t x = i < 2 ? ((vec)last)[i + 2] : w[i - 2];
    w[i] += turn(x, 17) ^ turn(x, 19) ^ x >> 10;
  }
  return (__m128i)w;
}

#define _mm_sha256rnds2_epu32 model_rnds2
#define _mm_sha256msg1_epu32 model_msg1
#define _mm_sha256msg2_epu32 model_msg2
#include "engines/x86/shani.h"
