#include "engines/mmio/tree.h"

#include "core/merkle_tree.h"
#include "engines/mmio/buffer.h"
#include "engines/mmio/commands.h"
#include "engines/mmio/load.h"

enum { POLLS_BETWEEN_REPORTS = 1024 };

/* The node memory keeps its tallest tree's leaves, and this many levels from the root down. */
static uint32_t top_levels(const wlf_mmio *device) {
  uint32_t core = get(device, WLF_REG_CORE);
  return GET(CORE_HEIGHT, core) - GET(CORE_DROPPED, core);
}

bool wlf_mmio_holds_tree(const wlf_context *ctx) {
  uint32_t height = wlf_shape_of(ctx).height, features = device_of(ctx)->features;
  return level_of(features) == WLF_LEVEL_TREE &&
         (height == CORE(HEIGHT, features) || height < top_levels(device_of(ctx)));
}

static void fetch_leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out) {
  wlf_mmio_fetch(ctx, NODES + (UINT32_C(1) << wlf_shape_of(ctx).height) + first, count, out);
}

typedef void leaf_source(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out);

/* RFC 8391, algorithm 9. */
static void treehash(wlf_context *ctx, leaf_source *leaves, uint32_t height, uint32_t index,
                     uint8_t *out) {
  WLF_ALIGNED uint8_t stack[(WLF_LIMIT_HEIGHT + 1) * N];
  size_t n = wlf_set(ctx)->n;
  uint8_t *top = stack;
  for (uint32_t leaf = index << height; leaf >> height == index && ctx->status == WLF_OK; leaf++) {
    leaves(ctx, leaf, 1, top);
    for (uint32_t i = 0; i < height && leaf >> i & 1; i++, top -= n) {
      wlf_merkle_level(ctx, WLF_MERKLE_TREE, i, leaf >> (i + 1), 1, top - n, top - n);
    }
    top += n;
  }
  if (ctx->status == WLF_OK) wlf_copy(out, stack, n);
}

void wlf_mmio_stored_node(wlf_context *ctx, uint32_t height, uint32_t index, uint8_t *out) {
  uint32_t depth = wlf_shape_of(ctx).height - height;
  if (depth < top_levels(device_of(ctx))) {
    wlf_mmio_fetch(ctx, NODES + (UINT32_C(1) << depth) + index, 1, out);
  } else {
    treehash(ctx, fetch_leaves, height, index, out);
  }
}

static void report(wlf_context *ctx, const wlf_reporter *reporter, uint32_t leaves) {
  if (ctx->status != WLF_OK || !reporter || reporter->report(reporter->user, leaves)) return;
  wlf_fail(ctx, WLF_ERR_CANCELLED);
  wlf_mmio_stop(device_of(ctx));
}

/* The time-out is for each leaf, not for the tree. */
static void run_keygen(wlf_context *ctx, const wlf_reporter *reporter) {
  wlf_mmio *device = device_of(ctx);
  uint32_t slice = WLF_MIN(device->timeout_polls, POLLS_BETWEEN_REPORTS), reported = 0, waited = 0;
  wlf_mmio_load_address(ctx, 0);
  wlf_mmio_start(ctx, WLF_OP_KEYGEN);
  for (wlf_status status = WLF_ERR_TIMEOUT; status == WLF_ERR_TIMEOUT && ctx->status == WLF_OK;) {
    status = wlf_mmio_await(device, WLF_STATUS_HAS_SK_SEED_MASK, slice);
    uint32_t built = get(device, WLF_REG_PROGRESS) + (status == WLF_OK);
    if (built < reported) built = reported; /* a reset, which the next poll will find */
    waited = built == reported ? waited + slice : 0;
    if (status != WLF_ERR_TIMEOUT || waited >= device->timeout_polls) wlf_fail(ctx, status);
    report(ctx, reporter, built - reported);
    reported = built;
  }
}

/* A level that the node memory lacks comes from the one below, and the lowest from the leaves. */
void wlf_mmio_tree(wlf_context *ctx, uint32_t depth, uint8_t *nodes, const wlf_reporter *reporter) {
  bool is_held = wlf_mmio_holds_tree(ctx);
  size_t n = wlf_set(ctx)->n;
  uint32_t kept = 0;
  if (is_held) {
    run_keygen(ctx, reporter);
    wlf_mmio_take(ctx, nodes);
    kept = WLF_MIN(top_levels(device_of(ctx)), depth + 1);
    if (kept == 0) kept = 1;
    wlf_mmio_fetch(ctx, NODES + 2, ((size_t)1 << kept) - 2, nodes + n);
  }
  for (uint32_t level = depth + 1; level-- > kept;) {
    uint32_t count = UINT32_C(1) << level, height = wlf_shape_of(ctx).height - level;
    uint8_t *row = nodes + (size_t)(count - 1) * n;
    if (level < depth)
      wlf_merkle_level(ctx, WLF_MERKLE_TREE, height - 1, 0, count, row + (size_t)count * n, row);
    for (uint32_t i = 0; level == depth && i < count; i++) {
      treehash(ctx, is_held ? fetch_leaves : wlf_mmio_leaves, height, i, row + (size_t)i * n);
      if (!is_held) report(ctx, reporter, UINT32_C(1) << height);
    }
  }
}
