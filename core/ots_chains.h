/* The chains of a Winternitz one-time key: their batches, and the digits that say how far each one
 * goes. WOTS+ and LM-OTS differ only in what one step hashes. */
#ifndef WLF_CORE_OTS_CHAINS_H
#define WLF_CORE_OTS_CHAINS_H

#include "core/levels.h"

/* Moves to the next batch, and returns whether there is one. Start with `first` and `count` 0. */
static inline bool wlf_next_batch(const wlf_context *ctx, wlf_chains *chains) {
  uint32_t left = wlf_shape_of(ctx).len - (chains->first += chains->count);
  chains->count = WLF_MIN(left, WLF_BATCH);
  return left > 0;
}

/* A chain's digit of a digest: base_w (RFC 8391, algorithm 1), and then the checksum of algorithm
 * 5. That is added up on the way, so ask for each chain once, in order.
 *
 * Where log2(w) does not divide 8n, the digest's last digit is filled with zero bits. The checksum
 * is simply written in base w. That is the RFC's shift for w = 4 and 16; at w = 256 its formula
 * would drop the top byte. */
static inline uint32_t wlf_next_digit(const wlf_context *ctx, const uint8_t *digest, uint32_t chain,
                                      uint32_t *checksum) {
  const wlf_shape s = wlf_shape_of(ctx);
  uint32_t last = (1u << s.log_w) - 1;
  if (chain >= s.len1) return *checksum >> (s.len - 1 - chain) * s.log_w % 32 & last;
  uint32_t bit = chain * s.log_w, byte = bit / 8, window = (uint32_t)digest[byte] << 8;
  if ((s.log_w & (s.log_w - 1)) != 0 && byte + 1 < s.n) window |= digest[byte + 1];
  uint32_t digit = window >> (16 - bit % 8 - s.log_w) & last;
  *checksum += last - digit;
  return digit;
}

/* A chain takes the steps from `start` up to, but not including, `stop`. start <= stop < w. */
typedef struct wlf_steps {
  uint32_t start, stop;
} wlf_steps;

/* The steps of the batch's chain number `i`. Ask for each chain once, in order. */
static inline wlf_steps wlf_next_steps(const wlf_context *ctx, wlf_chains *chains, uint32_t i) {
  const uint8_t *digest = chains->from ? chains->from : chains->to;
  uint32_t digit = digest ? wlf_next_digit(ctx, digest, chains->first + i, &chains->checksum) : 0;
  return chains->to ? (wlf_steps){0, digit}
                    : (wlf_steps){digit, (1u << wlf_shape_of(ctx).log_w) - 1};
}

#endif
