/* XMSS's kernel for lanes.c on the mote's sponge.
 *
 * A PRF's first three blocks are the same throughout a tree, which leaves two of its five
 * permutations. Wider vectors than 32 bytes would need AVX-512BW, and 32 leaves at a time. */
#undef WLF_VECTOR_BYTES
#define WLF_VECTOR_BYTES 32
#include "core/xmss_hash.h"
#include "engines/keccak_rounds.h"

#define LOAD_WORD wlf_load_le16
#define STORE_WORD wlf_store_le16
#include "engines/lanes/transposed.h"

enum { RATE = WLF_KECCAK400_RATE / sizeof(word) };

typedef struct sponge {
  vec lanes[25];
} sponge;

typedef struct kernel {
  wlf_context *ctx;
  wlf_hash_state secrets; /* PRF_keygen's state, before the second half of the address */
} kernel;

typedef struct prefix {
  wlf_hash_state prf; /* the same for PRF */
  numbers leaf;
} prefix;

SHARED void permute(sponge *s) { keccak_rounds(s->lanes, KECCAK_ROUNDS); }

INLINE void absorb(sponge *s, const vec *words, int count) {
  ROLLED for (; count > 0; count -= RATE, words += RATE) {
    UNROLLED for (int i = 0; i < RATE; i++) s->lanes[i] ^= words[i];
    permute(s);
  }
}

INLINE void squeeze(sponge *s, values *out) {
  copy(out->w, s->lanes, RATE);
  permute(s);
  copy(out->w + RATE, s->lanes, RATE);
}

/* The first half of an address is the same in every lane. */
static void absorb_first_half(wlf_context *ctx, wlf_hash_state *state, uint32_t type) {
  uint8_t adrs[WLF_ADRS_BYTES];
  wlf_xmss_adrs(ctx, (wlf_tree_id){type, 0}, 0, 0, adrs);
  wlf_absorb(ctx, WLF_KECCAK400, state, adrs, 1);
}

/* An address's fields are big-endian, and Keccak's words are not. */
INLINE void split(vec halves[2], numbers field) {
  halves[0] = rotl(__builtin_convertvector(field >> 16, vec), 8);
  halves[1] = rotl(__builtin_convertvector(field, vec), 8);
}

/* Ends a PRF with the second half of its address, for each keyAndMask below `count`. */
INLINE void end_prfs(const wlf_hash_state *begun, numbers leaf, numbers major, numbers minor,
                     uint32_t count, values *out) {
  vec block[RATE];
  split(block, leaf), split(block + 2, major), split(block + 4, minor);
  block[6] = splat(0);
  ROLLED for (uint32_t i = 0; i < count; i++) {
    sponge s;
    UNROLLED for (int j = 0; j < 25; j++) s.lanes[j] = splat(begun->keccak400[j]);
    block[7] = splat((word)(i << 8));
    absorb(&s, block, RATE);
    squeeze(&s, &out[i]);
  }
}

static void kernel_init(kernel *k, wlf_context *ctx) { k->ctx = ctx; }

static void kernel_unlock(kernel *k, wlf_context *ctx) {
  WLF_ALIGNED uint8_t seeds[2 * WLF_N];
  uint8_t *end = wlf_xmss_prefix(ctx, &k->secrets, seeds, WLF_PRF_KEYGEN, ctx->secret->sk_seed);
  wlf_copy(end, ctx->key->pub_seed, WLF_N);
  wlf_absorb(ctx, WLF_KECCAK400, &k->secrets, seeds, sizeof seeds / WLF_KECCAK400_RATE);
  absorb_first_half(ctx, &k->secrets, WLF_ADRS_OTS);
  wlf_wipe(seeds, sizeof seeds);
}

static void prefix_init(const kernel *k, prefix *at, uint32_t type, numbers leaf) {
  *at = (prefix){*wlf_xmss_prf_midstate(k->ctx), leaf};
  absorb_first_half(k->ctx, &at->prf, type);
}

SHARED void derive(const kernel *k, const prefix *at, numbers chain, values *out) {
  end_prfs(&k->secrets, at->leaf, chain, (numbers){0}, 1, out);
}

SHARED void prfs(const kernel *k, const prefix *at, numbers major, numbers minor, uint32_t count,
                 values *out) {
  (void)k;
  end_prfs(&at->prf, at->leaf, major, minor, count, out);
}

INLINE void absorb_key(const kernel *k, wlf_function function, values *key) {
  (void)k, (void)function, (void)key;
}

INLINE void keyed(const kernel *k, wlf_function function, const values *key, const vec *data,
                  int size, values *out) {
  sponge s = {0};
  (void)k;
  s.lanes[WLF_KECCAK400_FUNCTION_LANE] = splat((word)function);
  absorb(&s, key->w, WORDS);
  absorb(&s, data, size);
  squeeze(&s, out);
}

#include "engines/lanes/xmss.h"
