/* Prints L in milliseconds: the CPU time of one XMSS-SHA2_10_256 key's SHA-256 compressions, with
 * nothing else to do. It runs every round, on the widest vectors and on x86's SHA instructions, and
 * takes the best of nine runs of either. Compile it with -O3 -march=native; -mno-avx512f and
 * -mno-sha then give the L of a lesser CPU. */
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "sha2_constants.h"

#if defined(__AVX512F__)
#define LANES 16
#elif defined(__AVX2__)
#define LANES 8
#else
#define LANES 4
#endif

enum { COMPRESSIONS = 4665338, RUNS = 9 };

/* A kernel compresses `count` blocks, as several chains that start from consecutive seeds. A
 * chain's state and block start with the seed in every word. Each new state replaces the block's
 * first half, and that half moves to the second, so that no round is constant. `ends` gets a word
 * of each chain. */
typedef void kernel(uint32_t seed, int count, uint32_t ends[LANES]);

typedef uint32_t lanes __attribute__((vector_size(4 * LANES)));

static inline lanes rotr(lanes x, int n) { return x >> n | x << (32 - n); }

/* FIPS 180-4, section 6.2.2. Unrolled in full, it was a tenth slower on AVX2. */
__attribute__((noinline)) static void compress(lanes state[8], const lanes block[16]) {
  lanes w[16], a = state[0], b = state[1], c = state[2], d = state[3];
  lanes e = state[4], f = state[5], g = state[6], h = state[7];
#pragma GCC unroll 16
  for (int t = 0; t < 64; t++) {
    if (t < 16) {
      w[t] = block[t];
    } else {
      lanes x = w[(t - 15) % 16], y = w[(t - 2) % 16];
      w[t % 16] += (rotr(x, 7) ^ rotr(x, 18) ^ x >> 3) + w[(t - 7) % 16] +
                   (rotr(y, 17) ^ rotr(y, 19) ^ y >> 10);
    }
    lanes t1 = h + wlf_sha256_k[t] + w[t % 16] + (g ^ (e & (f ^ g))) +
               (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25));
    lanes t2 = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + (b ^ ((a ^ b) & (b ^ c)));
    h = g, g = f, f = e, e = d + t1, d = c, c = b, b = a, a = t1 + t2;
  }
  state[0] += a, state[1] += b, state[2] += c, state[3] += d;
  state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

static void on_vectors(uint32_t seed, int count, uint32_t ends[LANES]) {
  lanes seeds, state[8], block[16];
  for (int lane = 0; lane < LANES; lane++) seeds[lane] = seed + (uint32_t)lane;
  for (int i = 0; i < 8; i++) state[i] = block[i] = block[8 + i] = seeds;
  for (int done = 0; done < count; done += LANES) {
    compress(state, block);
    for (int i = 0; i < 8; i++) block[8 + i] = block[i], block[i] = state[i];
  }
  for (int lane = 0; lane < LANES; lane++) ends[lane] = state[0][lane];
}

#ifdef __SHA__
#include <immintrin.h>

enum { STREAMS = 4 }; /* fewer would wait for the instructions' results */

static void on_sha_instructions(uint32_t seed, int count, uint32_t ends[LANES]) {
  __m128i abef[STREAMS], cdgh[STREAMS], block[STREAMS][4];
  for (int s = 0; s < STREAMS; s++) {
    abef[s] = cdgh[s] = _mm_set1_epi32((int)seed + s);
    for (int i = 0; i < 4; i++) block[s][i] = abef[s];
  }
  for (int done = 0; done < count; done += STREAMS) {
    __m128i x[STREAMS], y[STREAMS], w[STREAMS][4];
    for (int s = 0; s < STREAMS; s++) x[s] = abef[s], y[s] = cdgh[s];
#pragma GCC unroll 16
    for (int t = 0; t < 16; t++) { /* four rounds each */
#pragma GCC unroll 4
      for (int s = 0; s < STREAMS; s++) {
        __m128i *v = w[s];
        if (t < 4) {
          v[t] = block[s][t];
        } else {
          __m128i last = v[(t - 1) % 4], sum = _mm_sha256msg1_epu32(v[t % 4], v[(t - 3) % 4]);
          sum = _mm_add_epi32(sum, _mm_alignr_epi8(last, v[(t - 2) % 4], 4));
          v[t % 4] = _mm_sha256msg2_epu32(sum, last);
        }
        __m128i wk = _mm_add_epi32(v[t % 4], _mm_loadu_si128((const void *)&wlf_sha256_k[4 * t]));
        y[s] = _mm_sha256rnds2_epu32(y[s], x[s], wk);
        x[s] = _mm_sha256rnds2_epu32(x[s], y[s], _mm_unpackhi_epi64(wk, wk));
      }
    }
    for (int s = 0; s < STREAMS; s++) {
      abef[s] = _mm_add_epi32(abef[s], x[s]), cdgh[s] = _mm_add_epi32(cdgh[s], y[s]);
      block[s][2] = block[s][0], block[s][3] = block[s][1];
      block[s][0] = _mm_shuffle_epi32(_mm_unpackhi_epi64(cdgh[s], abef[s]), 0x1b); /* a to d */
      block[s][1] = _mm_shuffle_epi32(_mm_unpacklo_epi64(cdgh[s], abef[s]), 0x1b); /* e to h */
    }
  }
  for (int s = 0; s < STREAMS; s++) ends[s] = (uint32_t)_mm_extract_epi32(abef[s], 3);
}
#endif

static double least(double a, double b) { return a < b ? a : b; }

/* A kernel is timed only if its first chain gives what OpenSSL's SHA256_Transform does in three
 * steps. */
static double best_ms(kernel *volatile run, int chains) {
  uint32_t ends[LANES];
  run(1, 3 * chains, ends);
  if (ends[0] != 0x25eca85d) {
    fputs("error: a kernel does not compute SHA-256\n", stderr);
    exit(EXIT_FAILURE);
  }
  double best = DBL_MAX;
  for (int i = 0; i < RUNS; i++) {
    clock_t start = clock();
    run(1, COMPRESSIONS, ends); /* `run` is volatile, so that the compiler cannot drop this */
    best = least(best, 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC);
  }
  return best;
}

int main(void) {
  double ms = best_ms(on_vectors, LANES);
#ifdef __SHA__
  ms = least(ms, best_ms(on_sha_instructions, STREAMS));
#endif
  printf("%.2f\n", ms);
}
