/* The mote's commands. docs/mote.md describes them. It has room for one value, so every input is
 * written just before its command, and a node takes three. */
#include "engines/mmio/mote.h"

#include "core/hash_blocks.h"
#include "core/ots_chains.h"
#include "engines/mmio/load.h"

enum { LANES = 25 };

#define MOTE(variant) (WLF_OP_MOTE | FIELD(COMMAND_VARIANT, WLF_MOTE_##variant))

/* A command on the value in `input`, if any. Without a place for it, its result is not read. */
WLF_OUTLINED static void run(wlf_context *ctx, uint32_t command, uint32_t offset,
                             const uint8_t *input, uint8_t *result) {
  if (ctx->status != WLF_OK) return;
  if (input) wlf_mmio_put_value(device_of(ctx), offset, input);
  put(device_of(ctx), WLF_REG_COMMAND, command);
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

static void load_leaf(wlf_context *ctx, uint32_t leaf) {
  load_seeds(ctx);
  put(device_of(ctx), WLF_REG_LEAF, leaf);
}

/* The state is read back after each call, so other work can come between two parts of a message. */
void wlf_mote_absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state,
                     const uint8_t *blocks, size_t count) {
  (void)hash;
  const wlf_mmio *device = device_of(ctx);
  load_seeds(ctx);
  ROLLED for (size_t i = 0; i < LANES; i++) put(device, WLF_REG_LANE_IN, state->keccak400[i]);
  for (; count > 0; count--) {
    UNROLLED for (uint32_t i = 0; i < WLF_KECCAK400_RATE / 4; i++, blocks += 4) {
      put(device, WLF_REG_RIGHT + 4 * i, wlf_load_le32(blocks));
    }
    run(ctx, MOTE(BLOCK), 0, NULL, NULL);
  }
  ROLLED for (size_t i = 0; i < LANES; i++) {
    state->keccak400[i] = (uint16_t)get(device, WLF_REG_LANE_OUT);
  }
  wlf_mmio_wait(ctx); /* the lanes were not zeroised on their way */
}

void wlf_mote_keyed(wlf_context *ctx, wlf_function function, const uint8_t *key,
                    const uint8_t *data, size_t size, uint8_t *out) {
  load_seeds(ctx);
  run(ctx, MOTE(NEW) | FIELD(COMMAND_INDEX, function), WLF_REG_KEY, key, NULL);
  if (size > N) run(ctx, MOTE(MORE), WLF_REG_RIGHT, data, NULL);
  run(ctx, MOTE(LAST), WLF_REG_RIGHT, data + size - N, out);
}

void wlf_mote_chains(wlf_context *ctx, wlf_chains *chains) {
  uint8_t *value = chains->values;
  load_leaf(ctx, chains->leaf);
  for (uint32_t i = 0; i < wlf_batch_size(chains); i++, value += N) {
    wlf_steps steps = wlf_next_steps(ctx, chains, i);
    uint32_t command = WLF_OP_CHAIN | FIELD(COMMAND_INDEX, chains->first + i) |
                       FIELD(COMMAND_START, steps.start) | FIELD(COMMAND_STOP, steps.stop);
    const uint8_t *input = value;
    if (chains->derive) {
      command |= FIELD(COMMAND_VARIANT, WLF_CHAIN_FROM_SECRET);
      input = device_of(ctx)->sideload ? NULL : ctx->secret->sk_seed;
    }
    run(ctx, command, chains->derive ? WLF_REG_SK_SEED : WLF_REG_RIGHT, input, value);
  }
}

void wlf_mote_nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes, size_t count) {
  uint32_t type = tree.type == WLF_ADRS_TREE ? WLF_MOTE_IN_MERKLE_TREE : 0;
  load_leaf(ctx, tree.leaf);
  for (const wlf_node *node = nodes; node < nodes + count; node++) {
    WLF_ALIGNED uint8_t masked[N];
    uint32_t where = FIELD(COMMAND_INDEX, type | node->height) | FIELD(COMMAND_START, node->index);
    run(ctx, MOTE(RIGHT) | where, WLF_REG_RIGHT, node->right, masked);
    run(ctx, MOTE(LEFT) | where, WLF_REG_RIGHT, node->left, NULL);
    run(ctx, MOTE(LAST), WLF_REG_RIGHT, masked, node->parent);
  }
}
