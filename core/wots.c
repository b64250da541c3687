/* Digits and chains: the public half of WOTS+. */
#include "core/wots.h"

#include "core/bytes.h"
#include "core/keyed.h"

/* Where log2(w) does not divide 8n, the digest's last digit is filled with zero bits. The checksum
 * is simply written in base w. That is the RFC's shift for w = 4 and 16; at w = 256 its formula
 * would drop the top byte. */
static unsigned digit(const wlf_params *params, const wlf_digits *digits, unsigned chain) {
  const wlf_params *p = wlf_known(params);
  unsigned mask = (1u << p->log_w) - 1;
  if (chain >= p->len1) return digits->checksum >> (p->len - 1 - chain) * p->log_w & mask;
  unsigned bit = chain * p->log_w, byte = bit / 8;
  unsigned window = (unsigned)digits->digest[byte] << 8;
  if (8 % p->log_w != 0 && byte + 1 < p->n) window |= digits->digest[byte + 1];
  return window >> (16 - bit % 8 - p->log_w) & mask;
}

wlf_digits wlf_wots_digits(const wlf_context *ctx, const uint8_t *digest) {
  const wlf_params *p = wlf_set(ctx);
  wlf_digits digits = {digest, 0};
  if (wlf_levels_of(ctx).wots) return digits;
  for (unsigned chain = 0; chain < p->len1; chain++) {
    digits.checksum += (1u << p->log_w) - 1 - digit(p, &digits, chain);
  }
  return digits;
}

void wlf_chains(wlf_context *ctx, uint32_t leaf, const wlf_chain *chains, size_t count) {
  if (wlf_levels_of(ctx).chains) {
    wlf_levels_of(ctx).chains(ctx, leaf, chains, count);
    return;
  }
  for (const wlf_chain *chain = chains; chain < chains + count; chain++) {
    WLF_ALIGNED uint8_t adrs[WLF_ADRS_BYTES], value[WLF_VALUE_BYTES];
    wlf_adrs(ctx, (wlf_site){WLF_ADRS_OTS, leaf}, chain->index, 0, adrs);
    wlf_copy(value, chain->value, wlf_set(ctx)->n);
    const volatile uint8_t *stop = &chain->stop; /* a glitched register would allow 2^32 steps */
    for (uint32_t step = chain->start; step < *stop; step++) {
      adrs[WLF_ADRS_MINOR + 3] = (uint8_t)step;
      wlf_masked_hash(ctx, WLF_F, adrs, value, value);
    }
    wlf_copy(chain->value, value, wlf_set(ctx)->n);
  }
}

void wlf_wots_walk(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count, uint8_t *values,
                   const wlf_digits *from, const wlf_digits *to) {
  const wlf_params *p = wlf_set(ctx);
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
