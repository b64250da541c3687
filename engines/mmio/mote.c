/* The mote's commands. docs/mote.md describes them. It has room for one value, so every input is
 * written just before its command, and a node takes three. */
#include "engines/mmio/mote.h"

#include "core/hash.h"

enum { HASH_NEW, HASH_MORE, HASH_LAST, HASH_BLOCK, NODE_RIGHT, NODE_LEFT, SIGN, VERIFY };
enum { LANES = 25, LAST_STEP = 15, IN_MERKLE_TREE = 0x80 };

#define MOTE(variant) (WLF_OP_MOTE | FIELD(COMMAND_VARIANT, variant))

/* A command on the value in `input`, if any. Without a place for it, its result is not read. */
static void run(wlf_context *ctx, uint32_t command, uint32_t offset, const uint8_t *input,
                uint8_t *result) {
  if (ctx->status != WLF_OK) return;
  if (input) wlf_mmio_put_value(device_of(ctx), offset, input);
  wlf_mmio_start(ctx, command);
  if (result) {
    wlf_mmio_finish(ctx, result);
  } else {
    wlf_mmio_wait(ctx);
  }
}

/* Even plain hashing loads PUB_SEED, since losing it is how a zeroising shows. */
static void load_seeds(wlf_context *ctx) {
  wlf_mmio *device = device_of(ctx);
  if (device->has_seeds) return;
  wlf_mmio_wait(ctx); /* after an alert, nothing starts */
  if (ctx->status != WLF_OK) return;
  wlf_mmio_put_value(device, WLF_REG_PUB_SEED, ctx->key->pub_seed);
  wlf_mmio_run_load(ctx, ctx->secret && device->sideload);
}

static void load_place(wlf_context *ctx, uint32_t leaf) {
  load_seeds(ctx);
  put(device_of(ctx), WLF_REG_LEAF, leaf);
}

/* The state goes home after each call, so other work can come between two parts of a message. */
void wlf_mote_absorb(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks, size_t count) {
  const wlf_mmio *device = device_of(ctx);
  load_seeds(ctx);
  ROLLED for (size_t i = 0; i < LANES; i++) put(device, WLF_REG_LANE_IN, state->keccak400[i]);
  for (; count > 0; count--) {
    UNROLLED for (uint32_t i = 0; i < WLF_KECCAK400_RATE; i += 4, blocks += 4) {
      put(device, WLF_REG_RIGHT + i, wlf_load_le32(blocks));
    }
    run(ctx, MOTE(HASH_BLOCK), 0, NULL, NULL);
  }
  ROLLED for (size_t i = 0; i < LANES; i++) {
    state->keccak400[i] = (uint16_t)get(device, WLF_REG_LANE_OUT);
  }
  wlf_mmio_wait(ctx); /* the lanes were not zeroised on their way */
}

void wlf_mote_keyed(wlf_context *ctx, wlf_function function, const uint8_t *key,
                    const uint8_t *data, size_t size, uint8_t *out) {
  load_seeds(ctx);
  run(ctx, MOTE(HASH_NEW) | FIELD(COMMAND_INDEX, function), WLF_REG_KEY, key, NULL);
  if (size > N) run(ctx, MOTE(HASH_MORE), WLF_REG_RIGHT, data, NULL);
  run(ctx, MOTE(HASH_LAST), WLF_REG_RIGHT, data + size - N, out);
}

void wlf_mote_chains(wlf_context *ctx, uint32_t leaf, const wlf_chain *jobs, size_t count) {
  load_place(ctx, leaf);
  for (const wlf_chain *job = jobs; job < jobs + count; job++) {
    uint32_t command = WLF_OP_CHAIN | FIELD(COMMAND_INDEX, job->index) |
                       FIELD(COMMAND_START, job->start) | FIELD(COMMAND_STOP, job->stop);
    run(ctx, command, WLF_REG_RIGHT, job->value, job->value);
  }
}

void wlf_mote_wots(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count, uint8_t *values,
                   const uint8_t *from, const uint8_t *to) {
  const uint8_t *digest = from ? from : to;
  const uint8_t *seed = from || device_of(ctx)->sideload ? NULL : ctx->secret->sk_seed;
  uint32_t command =
      digest ? MOTE(from ? VERIFY : SIGN)
             : WLF_OP_CHAIN | FIELD(COMMAND_VARIANT, 1) | FIELD(COMMAND_STOP, LAST_STEP);
  load_place(ctx, leaf);
  for (uint32_t chain = first; chain < first + count; chain++, values += N) {
    uint32_t byte = digest && chain / 2 < N ? digest[chain / 2] : 0;
    run(ctx, command | FIELD(COMMAND_INDEX, chain) | FIELD(COMMAND_START, byte),
        from ? WLF_REG_RIGHT : WLF_REG_SK_SEED, from ? values : seed, values);
  }
}

void wlf_mote_nodes(wlf_context *ctx, wlf_site site, const wlf_node *jobs, size_t count) {
  uint32_t tree = site.type == WLF_ADRS_TREE ? IN_MERKLE_TREE : 0;
  load_place(ctx, site.leaf);
  for (const wlf_node *job = jobs; job < jobs + count; job++) {
    WLF_ALIGNED uint8_t masked[N];
    uint32_t where = FIELD(COMMAND_INDEX, tree | job->height) | FIELD(COMMAND_START, job->index);
    run(ctx, MOTE(NODE_RIGHT) | where, WLF_REG_RIGHT, job->right, masked);
    run(ctx, MOTE(NODE_LEFT) | where, WLF_REG_RIGHT, job->left, NULL);
    run(ctx, MOTE(HASH_LAST), WLF_REG_RIGHT, masked, job->parent);
  }
}
