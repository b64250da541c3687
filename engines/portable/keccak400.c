/* The mote's sponge. A lane fills only half of a 32-bit CPU's register, so such a CPU permutes two
 * interleaved states at once, and advances two chains, or hashes two nodes, in the time of one. */
#include "core/hash_blocks.h"
#include "engines/portable/portable.h"

#define WLF_KECCAK_BITS 400
#if WLF_SMALL_CPU
#define WLF_KECCAK_INTERLEAVED
#endif
#include "engines/keccak_rounds.h"

enum { RATE_LANES = WLF_KECCAK400_RATE / 2 };

#if !WLF_SMALL_CPU

void wlf_keccak400_absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state,
                          const uint8_t *blocks, size_t count) {
  (void)ctx, (void)hash;
  for (; count > 0; count--, blocks += WLF_KECCAK400_RATE) {
    word *lanes = state->keccak400;
    for (size_t i = 0; i < RATE_LANES; i++) lanes[i] ^= wlf_load_le16(blocks + 2 * i);
    keccak_rounds(lanes, KECCAK_ROUNDS);
  }
}

#else

#include "core/ots_chains.h"
#include "core/xmss_hash.h"

enum { VALUE_LANES = 2 * RATE_LANES, VALUE_BYTES = 2 * VALUE_LANES };

/* Moves a lane to the even bits of a word. */
INLINE word spread(word x) {
  x = (x | x << 8) & 0x00ff00ff;
  x = (x | x << 4) & 0x0f0f0f0f;
  x = (x | x << 2) & 0x33333333;
  return (x | x << 1) & 0x55555555;
}

/* The lane in the even bits of a word. */
INLINE uint16_t gather(word x) {
  x &= 0x55555555;
  x = (x | x >> 1) & 0x33333333;
  x = (x | x >> 2) & 0x0f0f0f0f;
  x = (x | x >> 4) & 0x00ff00ff;
  return (uint16_t)(x | x >> 8);
}

/* XORs bytes into one side of some words: 0 for their even bits, and 1 for the odd. */
SHARED void add_bytes(word *words, unsigned side, const uint8_t *bytes, size_t lanes) {
  ROLLED for (size_t i = 0; i < lanes; i++) words[i] ^= spread(wlf_load_le16(bytes + 2 * i)) << side;
}

SHARED void permute(word state[25]) { keccak_rounds(state, KECCAK_ROUNDS); }

void wlf_keccak400_absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state,
                          const uint8_t *blocks, size_t count) {
  (void)ctx, (void)hash;
  word words[25];
  ROLLED for (size_t i = 0; i < 25; i++) words[i] = spread(state->keccak400[i]);
  for (; count > 0; count--, blocks += WLF_KECCAK400_RATE) {
    add_bytes(words, 0, blocks, RATE_LANES);
    permute(words);
  }
  ROLLED for (size_t i = 0; i < 25; i++) state->keccak400[i] = gather(words[i]);
}

static void absorb_value(word state[25], const word value[VALUE_LANES]) {
  for (size_t half = 0; half < VALUE_LANES; half += RATE_LANES) {
    for (size_t i = 0; i < RATE_LANES; i++) state[i] ^= value[half + i];
    permute(state);
  }
}

/* XORs the sponge's output into `value`. */
static void add_output(word state[25], word value[VALUE_LANES]) {
  for (size_t i = 0; i < RATE_LANES; i++) value[i] ^= state[i];
  permute(state);
  for (size_t i = 0; i < RATE_LANES; i++) value[RATE_LANES + i] ^= state[i];
}

/* Two tweakable hashes in one tree, one on each side of the words. */
typedef struct thash_pair {
  uint8_t adrs[2][WLF_ADRS_BYTES];
  word values[2][VALUE_LANES]; /* F's input, or H's two; the output replaces the first */
  word key[VALUE_LANES], state[25];
  word midstate[25]; /* the PRF's, after PUB_SEED and the half of the address that never changes */
} thash_pair;

static void open_pair(wlf_context *ctx, wlf_tree_id tree, thash_pair *pair) {
  wlf_hash_state prf = *wlf_xmss_prf_midstate(ctx);
  wlf_zero(pair, sizeof *pair);
  wlf_xmss_adrs(ctx, tree, 0, 0, pair->adrs[0]);
  wlf_keccak400_absorb(ctx, WLF_KECCAK400, &prf, pair->adrs[0], 1);
  ROLLED for (size_t i = 0; i < 25; i++) pair->midstate[i] = 3 * spread(prf.keccak400[i]);
}

static void put_value(word words[VALUE_LANES], unsigned side, const uint8_t *value) {
  for (size_t i = 0; i < VALUE_LANES; i++) words[i] &= UINT32_C(0xaaaaaaaa) >> side;
  add_bytes(words, side, value, VALUE_LANES);
}

static void get_value(const word words[VALUE_LANES], unsigned side, uint8_t *value) {
  ROLLED for (size_t i = 0; i < VALUE_LANES; i++) wlf_store_le16(value + 2 * i, gather(words[i] >> side));
}

/* XORs PRF(PUB_SEED, ADRS) into `value`. */
static void add_prf(thash_pair *pair, size_t key_and_mask, word value[VALUE_LANES]) {
  wlf_copy(pair->state, pair->midstate, sizeof pair->state);
  for (unsigned side = 0; side < 2; side++) {
    pair->adrs[side][WLF_ADRS_KEY_AND_MASK + 3] = (uint8_t)key_and_mask;
    add_bytes(pair->state, side, pair->adrs[side] + WLF_KECCAK400_RATE, RATE_LANES);
  }
  permute(pair->state);
  add_output(pair->state, value);
}

/* wlf_xmss_thash on both sides. */
static void hash_pair(thash_pair *pair, wlf_function function) {
  size_t count = function == WLF_H ? 2 : 1;
  wlf_zero(pair->key, sizeof pair->key);
  add_prf(pair, 0, pair->key);
  for (size_t i = 0; i < count; i++) add_prf(pair, 1 + i, pair->values[i]);

  wlf_zero(pair->state, sizeof pair->state);
  pair->state[WLF_KECCAK400_FUNCTION_LANE] = 3 * spread(function);
  absorb_value(pair->state, pair->key);
  for (size_t i = 0; i < count; i++) absorb_value(pair->state, pair->values[i]);
  wlf_zero(pair->values[0], sizeof pair->values[0]);
  add_output(pair->state, pair->values[0]);
}

/* A side takes the batch's next chain as soon as its own has ended. */
void wlf_keccak400_chains(wlf_context *ctx, wlf_chains *chains) {
  const wlf_tree_id tree = {WLF_ADRS_OTS, chains->leaf};
  uint8_t *ends[2] = {NULL, NULL}; /* where each side's chain belongs, while it has one */
  volatile uint8_t stops[2];       /* a glitched register would allow 2^32 steps */
  thash_pair pair;
  open_pair(ctx, tree, &pair);
  for (uint32_t next = 0;;) {
    for (unsigned side = 0; side < 2; side++) {
      for (; !ends[side] && next < chains->count; next++) {
        wlf_steps steps = wlf_next_steps(ctx, chains, next);
        if (steps.start == steps.stop) continue;
        ends[side] = chains->values + next * VALUE_BYTES, stops[side] = (uint8_t)steps.stop;
        wlf_xmss_adrs(ctx, tree, chains->first + next, steps.start, pair.adrs[side]);
        put_value(pair.values[0], side, ends[side]);
      }
    }
    if (!ends[0] && !ends[1]) break;
    hash_pair(&pair, WLF_F);
    for (unsigned side = 0; side < 2; side++) {
      if (!ends[side] || ++pair.adrs[side][WLF_ADRS_MINOR + 3] < stops[side]) continue;
      get_value(pair.values[0], side, ends[side]);
      ends[side] = NULL;
    }
  }
  if (ctx->secret) wlf_wipe(&pair, sizeof pair);
}

void wlf_keccak400_nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes, size_t count) {
  thash_pair pair;
  open_pair(ctx, tree, &pair);
  for (unsigned sides; count > 0; nodes += sides, count -= sides) {
    sides = count > 1 && nodes[1].height == nodes[0].height ? 2 : 1;
    for (unsigned side = 0; side < sides; side++) {
      wlf_xmss_adrs(ctx, tree, nodes[side].height, nodes[side].index, pair.adrs[side]);
      put_value(pair.values[0], side, nodes[side].left);
      put_value(pair.values[1], side, nodes[side].right);
    }
    hash_pair(&pair, WLF_H);
    for (unsigned side = 0; side < sides; side++) get_value(pair.values[0], side, nodes[side].parent);
  }
}

#endif
