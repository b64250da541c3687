/* Digits and chains: the public half of WOTS+. */
#include "core/wots.h"

#include "core/bytes.h"
#include "core/keyed.h"

/* Where log2(w) does not divide 8n, the digest's last digit is filled with zero bits. The checksum
 * is simply written in base w. That is the RFC's shift for w = 4 and 16; at w = 256 its formula
 * would drop the top byte. */
static unsigned digit(const wlf_params *p, const wlf_digits *digits, unsigned chain) {
  unsigned mask = (1u << p->log_w) - 1;
  if (chain >= p->len1) return digits->checksum >> (p->len - 1 - chain) * p->log_w & mask;
  unsigned bit = chain * p->log_w, byte = bit / 8;
  unsigned window = (unsigned)digits->digest[byte] << 8;
  if (byte + 1 < p->n) window |= digits->digest[byte + 1];
  return window >> (16 - bit % 8 - p->log_w) & mask;
}

wlf_digits wlf_wots_digits(const wlf_params *params, const uint8_t *digest) {
  wlf_digits digits = {digest, 0};
  for (unsigned chain = 0; chain < params->len1; chain++) {
    digits.checksum += (1u << params->log_w) - 1 - digit(params, &digits, chain);
  }
  return digits;
}

void wlf_chains(wlf_context *ctx, uint32_t leaf, const wlf_chain *chains, size_t count) {
  if (ctx->levels.chains) {
    ctx->levels.chains(ctx, leaf, chains, count);
    return;
  }
  for (const wlf_chain *chain = chains; chain < chains + count; chain++) {
    for (uint32_t step = chain->start; step < chain->stop; step++) {
      uint8_t adrs[WLF_ADRS_BYTES];
      wlf_adrs(ctx, (wlf_site){WLF_ADRS_OTS, leaf}, chain->index, step, adrs);
      wlf_masked_hash(ctx, WLF_F, adrs, chain->value, chain->value);
    }
  }
}

void wlf_wots_walk(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count, uint8_t *values,
                   const wlf_digits *from, const wlf_digits *to) {
  const wlf_params *p = ctx->params;
  wlf_chain chains[WLF_BATCH];
  if (count == 0) return;
  for (uint32_t i = 0; i < count; i++) {
    chains[i] = (wlf_chain){
        .value = values + (size_t)i * p->n,
        .index = (uint16_t)(first + i),
        .start = (uint8_t)(from ? digit(p, from, first + i) : 0),
        .stop = (uint8_t)(to ? digit(p, to, first + i) : (1u << p->log_w) - 1),
    };
  }
  wlf_chains(ctx, leaf, chains, count);
}
