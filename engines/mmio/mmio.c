/* The hardware's levels, as commands. docs/registers.md describes them. */
#include "winterleaf/mmio.h"

#include "core/bytes.h"
#include "core/engine.h"
#include "core/keyed.h"
#include "engines/mmio/wlf_regs.h"

#define FIELD(name, value) ((uint32_t)(value) << WLF_##name##_SHIFT)
#define GET(name, word) (((word) & WLF_##name##_MASK) >> WLF_##name##_SHIFT)

enum { LEVEL_HASH = 1, LEVEL_KEYED, LEVEL_CHAIN, LEVEL_LEAF };
enum { N = 32, MOST_CHAINS = 256 };

/* The longest command is a leaf with w = 256, of 3.4 M cycles, and a poll takes at least two. */
#define DEFAULT_PATIENCE (UINT32_C(1) << 22)

static uint32_t get(const wlf_mmio *device, uint32_t offset) {
  return device->bus.read(device->bus.user, offset);
}

static void put(const wlf_mmio *device, uint32_t offset, uint32_t value) {
  device->bus.write(device->bus.user, offset, value);
}

static void put_value(const wlf_mmio *device, uint32_t offset, const uint8_t *value) {
  for (uint32_t i = 0; i < N; i += 4) put(device, offset + i, wlf_load_le32(value + i));
}

static void get_result(const wlf_mmio *device, uint8_t *value) {
  for (uint32_t i = 0; i < N; i += 4) wlf_store_le32(value + i, get(device, WLF_REG_RESULT + i));
}

/* Waits until the design is idle. Its state must include the STATUS bits in `expected`. */
static wlf_status await(const wlf_mmio *device, uint32_t expected) {
  for (uint32_t polls = 0; polls < device->patience; polls++) {
    uint32_t status = get(device, WLF_REG_STATUS);
    if (status & WLF_STATUS_CAUSE_MASK) return WLF_ERR_DEVICE;
    if (status & WLF_STATUS_BUSY_MASK) continue;
    return (status & expected) == expected ? WLF_OK : WLF_ERR_DEVICE;
  }
  return WLF_ERR_TIMEOUT;
}

static wlf_mmio *device_of(const wlf_context *ctx) { return (wlf_mmio *)ctx->levels.owner; }

/* After a failure no command starts, so that one time-out is not followed by thousands. */
static void start(wlf_context *ctx, uint32_t command) {
  if (ctx->status == WLF_OK) put(device_of(ctx), WLF_REG_COMMAND, command);
}

/* The seeds are gone if something zeroised the design meanwhile, and then so is the result. */
static void finish(wlf_context *ctx, uint8_t *result) {
  const wlf_mmio *device = device_of(ctx);
  if (ctx->status != WLF_OK) return;
  wlf_fail(ctx, await(device, device->has_seeds ? WLF_STATUS_HAS_PUB_SEED_MASK : 0));
  if (result && ctx->status == WLF_OK) get_result(device, result);
}

static void need_seeds(wlf_context *ctx) {
  wlf_mmio *device = device_of(ctx);
  if (device->has_seeds) return;
  put_value(device, WLF_REG_PUB_SEED, ctx->key->pub_seed);
  if (ctx->secret && !device->sideload) put_value(device, WLF_REG_SK_SEED, ctx->secret->sk_seed);
  start(ctx, WLF_OP_LOAD_SEEDS | FIELD(COMMAND_VARIANT, ctx->secret && device->sideload));
  device->has_seeds = true;
  finish(ctx, NULL);
}

static void need_place(wlf_context *ctx, uint32_t leaf) {
  wlf_mmio *device = device_of(ctx);
  const uint32_t place[] = {ctx->layer, (uint32_t)(ctx->tree >> 32), (uint32_t)ctx->tree, leaf};
  need_seeds(ctx);
  for (uint32_t i = 0; i < WLF_COUNT(place); i++) {
    if (device->has_place && device->place[i] == place[i]) continue;
    put(device, WLF_REG_LAYER + 4 * i, device->place[i] = place[i]);
  }
  device->has_place = true;
}

/* Each block is written while the one before it is hashed. */
static void absorb(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks, size_t count) {
  const wlf_mmio *device = device_of(ctx);
  for (uint32_t i = 0; i < 8; i++) {
    put(device, WLF_REG_KEY + 4 * i, __builtin_bswap32(state->sha256[i]));
  }
  for (size_t i = 0; i < count && ctx->status == WLF_OK; i++, blocks += 2 * N) {
    put_value(device, WLF_REG_LEFT, blocks);
    put_value(device, WLF_REG_RIGHT, blocks + N);
    if (i > 0) finish(ctx, NULL);
    start(ctx, i == 0 ? WLF_OP_HASH_LOAD : WLF_OP_HASH_NEXT);
  }
  finish(ctx, NULL);
  for (uint32_t i = 0; i < 8; i++) {
    state->sha256[i] = __builtin_bswap32(get(device, WLF_REG_RESULT + 4 * i));
  }
}

static void keyed(wlf_context *ctx, wlf_function function, const uint8_t *key, const uint8_t *data,
                  size_t size, uint8_t *out) {
  const wlf_mmio *device = device_of(ctx);
  uint32_t command = WLF_OP_PRF;
  if (function == WLF_PRF && key == ctx->key->pub_seed) {
    need_seeds(ctx);
  } else {
    command =
        (size == N ? WLF_OP_KEYED_SHORT : WLF_OP_KEYED_LONG) | FIELD(COMMAND_VARIANT, function);
    put_value(device, WLF_REG_KEY, key);
  }
  if (size > N) put_value(device, WLF_REG_LEFT, data);
  put_value(device, WLF_REG_RIGHT, data + size - N);
  start(ctx, command);
  finish(ctx, out);
}

static void secrets(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count, uint8_t *out) {
  need_seeds(ctx);
  for (uint32_t i = 0; i < count; i++) {
    uint8_t adrs[WLF_ADRS_BYTES];
    wlf_adrs(ctx, (wlf_site){WLF_ADRS_OTS, leaf}, first + i, 0, adrs);
    put_value(device_of(ctx), WLF_REG_RIGHT, adrs);
    if (i > 0) finish(ctx, out + (i - 1) * N);
    start(ctx, WLF_OP_SECRET);
  }
  if (count > 0) finish(ctx, out + (count - 1) * N);
}

/* Each value is written while the chain before it runs. */
static void chains(wlf_context *ctx, uint32_t leaf, const wlf_chain *jobs, size_t count) {
  uint8_t *running = NULL;
  need_place(ctx, leaf);
  for (const wlf_chain *job = jobs; job < jobs + count; job++) {
    if (job->start == job->stop) continue;
    put_value(device_of(ctx), WLF_REG_RIGHT, job->value);
    if (running) finish(ctx, running);
    start(ctx, WLF_OP_CHAIN | FIELD(COMMAND_INDEX, job->index) | FIELD(COMMAND_START, job->start) |
                   FIELD(COMMAND_STOP, job->stop));
    running = job->value;
  }
  if (running) finish(ctx, running);
}

static void nodes(wlf_context *ctx, wlf_site site, const wlf_node *jobs, size_t count) {
  const wlf_mmio *device = device_of(ctx);
  need_place(ctx, site.leaf);
  for (const wlf_node *job = jobs; job < jobs + count; job++) {
    put_value(device, WLF_REG_LEFT, job->left);
    put_value(device, WLF_REG_RIGHT, job->right);
    put(device, WLF_REG_NODE_INDEX, job->index);
    start(ctx, WLF_OP_NODE | FIELD(COMMAND_VARIANT, site.type) | FIELD(COMMAND_INDEX, job->height));
    finish(ctx, job->parent);
  }
}

static void leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out) {
  for (uint32_t i = 0; i < count && ctx->status == WLF_OK; i++) {
    need_place(ctx, first + i);
    start(ctx, WLF_OP_LEAF);
    finish(ctx, out + (size_t)i * N);
  }
}

/* A key that the top rungs cannot serve, by its w or its derivation, goes to those below. */
static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) {
  wlf_mmio *device = (wlf_mmio *)engine;
  uint32_t level = GET(FEATURES_LEVEL, device->features);
  bool derives = level >= LEVEL_KEYED && ctx->secret && ctx->secret->derivation == WLF_SP800_208;
  if (ctx->params->family != WLF_SHA2_256 || level < LEVEL_HASH) return WLF_ERR_UNSUPPORTED;
  if (device->sideload && ctx->secret && !derives) return WLF_ERR_UNSUPPORTED;

  device->has_seeds = device->has_place = false; /* another key may have been here */
  ctx->levels = (wlf_levels){.owner = device, .absorb = absorb};
  if (level >= LEVEL_KEYED) ctx->levels.keyed = keyed;
  if (derives) ctx->levels.secrets = secrets;
  if (level >= LEVEL_CHAIN && ctx->params->len <= MOST_CHAINS) ctx->levels.chains = chains;
  if (level >= LEVEL_LEAF) ctx->levels.nodes = nodes;
  if (derives && GET(FEATURES_LOG_W, device->features) == ctx->params->log_w) {
    ctx->levels.leaves = leaves;
  }
  return WLF_OK;
}

wlf_status wlf_mmio_zeroise(wlf_mmio *device) {
  device->has_seeds = device->has_place = false;
  put(device, WLF_REG_ZEROISE, WLF_ZEROISE_START_MASK);
  put(device, WLF_REG_EVENTS, WLF_EVENTS_ERROR_MASK);
  return await(device, 0);
}

wlf_status wlf_mmio_open(wlf_mmio *device, const wlf_bus *bus) {
  *device = (wlf_mmio){.engine = {"mmio", bind}, .patience = DEFAULT_PATIENCE, .bus = *bus};
  if (get(device, WLF_REG_ID) != WLF_ID_MAGIC) return WLF_ERR_DEVICE;
  device->features = get(device, WLF_REG_FEATURES);
  return wlf_mmio_zeroise(device);
}
