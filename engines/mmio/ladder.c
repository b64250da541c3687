/* The rungs above the hash, as commands. docs/registers.md describes them. */
#include "core/keyed.h"
#include "engines/mmio/levels.h"

void wlf_mmio_keyed(wlf_context *ctx, wlf_function function, const uint8_t *key,
                    const uint8_t *data, size_t size, uint8_t *out) {
  const wlf_mmio *device = device_of(ctx);
  uint32_t command = WLF_OP_PRF;
  wlf_mmio_take(ctx);
  if (function == WLF_PRF && key == ctx->key->pub_seed) {
    wlf_mmio_load_seeds(ctx);
  } else {
    command =
        (size == N ? WLF_OP_KEYED_SHORT : WLF_OP_KEYED_LONG) | FIELD(COMMAND_VARIANT, function);
    wlf_mmio_put_value(device, WLF_REG_KEY, key);
  }
  if (size > N) wlf_mmio_put_value(device, WLF_REG_LEFT, data);
  wlf_mmio_put_value(device, WLF_REG_RIGHT, data + size - N);
  wlf_mmio_start(ctx, command);
  wlf_mmio_finish(ctx, out);
}

/* Draws the key, then each mask. Each is put in its place while the next is being drawn. */
void wlf_mmio_masked(wlf_context *ctx, wlf_function function, uint8_t *adrs, uint8_t *values,
                     uint8_t *out) {
  const wlf_mmio *device = device_of(ctx);
  const wlf_word *value = (const wlf_word *)values;
  uint32_t masks = function == WLF_H ? 2 : 1;
  wlf_mmio_load_seeds(ctx);
  adrs[WLF_ADRS_KEY_AND_MASK + 3] = 0;
  wlf_mmio_put_value(device, WLF_REG_RIGHT, adrs);
  wlf_mmio_start(ctx, WLF_OP_PRF);

  ROLLED for (uint32_t i = 0; i <= masks; i++) {
    uint32_t words[N / 4], place = i == 0 ? WLF_REG_KEY : i < masks ? WLF_REG_LEFT : WLF_REG_RIGHT;
    UNROLLED for (uint32_t j = 0; j < N / 4; j++) words[j] = i == 0 ? 0 : wlf_le32(value[j]);
    if (i > 0) value += N / 4;
    put(device, WLF_REG_RIGHT + WLF_ADRS_KEY_AND_MASK, (i + 1) << 24);
    wlf_mmio_wait(ctx);
    UNROLLED for (uint32_t j = 0; j < N / 4; j++) words[j] ^= get(device, WLF_REG_RESULT + 4 * j);
    if (i < masks) wlf_mmio_start(ctx, WLF_OP_PRF);
    UNROLLED for (uint32_t j = 0; j < N / 4; j++) put(device, place + 4 * j, words[j]);
  }
  wlf_mmio_start(ctx, (function == WLF_H ? WLF_OP_KEYED_LONG : WLF_OP_KEYED_SHORT) |
                          FIELD(COMMAND_VARIANT, function));
  wlf_mmio_finish(ctx, out);
}

void wlf_mmio_secrets(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count, uint8_t *out) {
  wlf_mmio_load_seeds(ctx);
  for (uint32_t i = 0; i < count; i++) {
    WLF_ALIGNED uint8_t adrs[WLF_ADRS_BYTES];
    wlf_adrs(ctx, (wlf_site){WLF_ADRS_OTS, leaf}, first + i, 0, adrs);
    wlf_mmio_put_value(device_of(ctx), WLF_REG_RIGHT, adrs);
    if (i > 0) wlf_mmio_finish(ctx, out + (i - 1) * N);
    wlf_mmio_start(ctx, WLF_OP_SECRET);
  }
  if (count > 0) wlf_mmio_finish(ctx, out + (count - 1) * N);
}

/* Each value is written while the chain before it runs. */
void wlf_mmio_chains(wlf_context *ctx, uint32_t leaf, const wlf_chain *jobs, size_t count) {
  uint8_t *running = NULL;
  wlf_mmio_load_place(ctx, leaf);
  for (const wlf_chain *job = jobs; job < jobs + count; job++) {
    if (job->start == job->stop) continue;
    uint32_t command = WLF_OP_CHAIN | FIELD(COMMAND_INDEX, job->index) |
                       FIELD(COMMAND_START, job->start) | FIELD(COMMAND_STOP, job->stop);
    wlf_mmio_put_value(device_of(ctx), WLF_REG_RIGHT, job->value);
    if (running) wlf_mmio_finish(ctx, running);
    wlf_mmio_start(ctx, command);
    running = job->value;
  }
  if (running) wlf_mmio_finish(ctx, running);
}

void wlf_mmio_nodes(wlf_context *ctx, wlf_site site, const wlf_node *jobs, size_t count) {
  const wlf_mmio *device = device_of(ctx);
  wlf_mmio_load_place(ctx, site.leaf);
  for (const wlf_node *job = jobs; job < jobs + count; job++) {
    wlf_mmio_put_value(device, WLF_REG_LEFT, job->left);
    wlf_mmio_put_value(device, WLF_REG_RIGHT, job->right);
    put(device, WLF_REG_NODE_INDEX, job->index);
    wlf_mmio_start(
        ctx, WLF_OP_NODE | FIELD(COMMAND_VARIANT, site.type) | FIELD(COMMAND_INDEX, job->height));
    wlf_mmio_finish(ctx, job->parent);
  }
}

void wlf_mmio_leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out) {
  for (uint32_t i = 0; i < count && ctx->status == WLF_OK; i++) {
    wlf_mmio_load_place(ctx, first + i);
    wlf_mmio_start(ctx, WLF_OP_LEAF);
    wlf_mmio_finish(ctx, out + (size_t)i * N);
  }
}
