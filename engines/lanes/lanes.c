/* Chains, nodes, leaves and roots on parallel lanes. This file decides what runs in which lane, for
 * any scheme and any hash. An idle lane computes garbage, which nobody reads.
 *
 * The build compiles it once for each instruction set and kernel. WLF_LANES names the wlf_levels
 * that it defines, WLF_N is n, and WLF_KERNEL is a header that supplies:
 *
 *   LANES        how many hashes run at once
 *   values       n bytes for each lane, in any order; put() and get() reach one lane's
 *   numbers      a vector of one uint32_t for each lane
 *   kernel       what is constant in one tree: kernel_init(), and kernel_unlock() for secrets
 *   prefix       what is constant under one leaf's chains, or in one tree of nodes:
 *                chain_prefix(), node_prefix()
 *   derive()     the secrets of some chains
 *   advance()    one or more steps of a chain
 *   node_keys    what a node needs besides its children: node_prepare(), and then node_hash().
 *                A kernel with nothing much to prepare defines NODES_NEED_NO_KEYS
 *   compressor   turns the ends of chains into a leaf: compress_begin(), compress_add() */
#include "core/merkle_tree.h"
#include "core/ots_chains.h"
#include WLF_KERNEL

INLINE numbers counting_from(uint32_t first) {
  numbers x = {0};
  UNROLLED for (uint32_t lane = 0; lane < LANES; lane++) x[lane] = lane;
  return x + first;
}

#ifndef STACK_VECTORS
#define STACK_VECTORS 256
#endif

/* Clears the stack below the caller, where the kernel spilled secrets. A kernel that needs more
 * says so, and tests/assurance checks that it is enough. */
SHARED void scrub(void) {
  uint8_t stack[STACK_VECTORS * sizeof(vec)];
  wlf_wipe(stack, sizeof stack);
}

static void derive_secrets(wlf_context *ctx, kernel *k, const prefix *at, const wlf_chains *batch) {
  values secret;
  kernel_unlock(k, ctx);
  for (uint32_t done = 0; done < batch->count; done += LANES) {
    derive(k, at, counting_from(batch->first + done), &secret);
    for (size_t lane = 0; lane < WLF_MIN(batch->count - done, LANES); lane++) {
      get(&secret, lane, batch->values + (done + lane) * WLF_N);
    }
  }
  wlf_wipe(&secret, sizeof secret);
}

typedef struct job {
  uint16_t number; /* in the batch */
  uint8_t start, stop;
} job;

/* Lists the chains that have steps to take, longest first, so that the lanes end together. */
static size_t longest_first(const wlf_context *ctx, wlf_chains *batch, job *order) {
  job jobs[WLF_BATCH];
  uint16_t position[256];
  unsigned w = 1u << wlf_shape_of(ctx).log_w;
  wlf_zero(position, w * sizeof position[0]);
  for (uint16_t i = 0; i < batch->count; i++) {
    wlf_steps steps = wlf_next_steps(ctx, batch, i);
    jobs[i] = (job){i, (uint8_t)steps.start, (uint8_t)steps.stop};
    position[steps.stop - steps.start]++;
  }
  uint16_t longer = 0, moving = (uint16_t)(batch->count - position[0]);
  for (unsigned length = w; length-- > 0;) {
    uint16_t these = position[length];
    position[length] = longer;
    longer += these;
  }
  for (size_t i = 0; i < batch->count; i++) order[position[jobs[i].stop - jobs[i].start]++] = jobs[i];
  return moving;
}

/* A lane takes the next chain as soon as its own ends. */
static void chains(wlf_context *ctx, wlf_chains *batch) {
  job order[WLF_BATCH];
  const job *held[LANES] = {0};
  size_t moving = longest_first(ctx, batch, order), started = 0;
  kernel k;
  prefix at;
  values value = {0};
  numbers index = {0}, position = {0};
  kernel_init(&k, ctx);
  chain_prefix(&k, &at, (numbers){0} + batch->leaf);
  if (batch->derive) derive_secrets(ctx, &k, &at, batch);

  for (;;) {
    uint32_t steps = UINT32_MAX; /* until some lane needs attention */
    for (size_t lane = 0; lane < LANES; lane++) {
      if (held[lane] && position[lane] == held[lane]->stop) {
        get(&value, lane, batch->values + held[lane]->number * WLF_N);
        held[lane] = NULL;
      }
      if (!held[lane] && started < moving) {
        held[lane] = &order[started++];
        put(&value, lane, batch->values + held[lane]->number * WLF_N);
        index[lane] = batch->first + held[lane]->number;
        position[lane] = held[lane]->start;
      }
      if (held[lane]) steps = WLF_MIN(steps, held[lane]->stop - position[lane]);
    }
    if (steps == UINT32_MAX) break;
    advance(&k, &at, index, position, steps, &value);
    position += steps;
  }
  if (ctx->secret) wlf_wipe(&k, sizeof k), scrub();
}

/* What needs only addresses fills every lane, whatever the nodes' heights. */
static void nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *jobs, size_t count) {
#ifdef NODES_NEED_NO_KEYS
  if (count == 1 || jobs[0].height != jobs[1].height) { /* a path would keep only one lane busy */
    wlf_public(ctx)->nodes(ctx, tree, jobs, count);
    return;
  }
#endif
  kernel k;
  prefix at;
  values left = {0}, right = {0}, parent;
  kernel_init(&k, ctx);
  node_prefix(&k, &at, tree);

  for (size_t done = 0; done < count; done += LANES) {
    const wlf_node *row = jobs + done;
    size_t width = WLF_MIN(count - done, LANES);
    numbers height = {0}, index = {0};
    for (size_t lane = 0; lane < width; lane++) {
      height[lane] = row[lane].height;
      index[lane] = row[lane].index;
    }
    node_keys keys;
    node_prepare(&k, &at, height, index, &keys);

    for (size_t first = 0, end = 0; first < width; first = end) {
      for (; end < width && row[end].height == row[first].height; end++) {
        put(&left, end, row[end].left);
        put(&right, end, row[end].right);
      }
      node_hash(&k, &keys, &left, &right, &parent);
      for (size_t lane = first; lane < end; lane++) get(&parent, lane, row[lane].parent);
    }
  }
}

/* A leaf in each lane. Nothing changes lanes. */
static void leaf_row(const wlf_shape *shape, const kernel *k, numbers leaf, values *value) {
  prefix at;
  compressor ends;
  chain_prefix(k, &at, leaf);
  compress_begin(k, &ends, leaf);
  for (uint32_t chain = 0; chain < shape->len; chain++) {
    numbers index = (numbers){0} + chain;
    derive(k, &at, index, value);
    advance(k, &at, index, (numbers){0}, (1u << shape->log_w) - 1, value);
    compress_add(k, &ends, chain, chain + 1 == shape->len, value);
  }
}

static void leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out) {
  kernel k;
  kernel_init(&k, ctx);
  kernel_unlock(&k, ctx);
  uint32_t done = 0;
  for (; count - done >= LANES; done += LANES) {
    values row;
    leaf_row(&ctx->shape, &k, counting_from(first + done), &row);
    for (size_t lane = 0; lane < LANES; lane++) get(&row, lane, out + (done + lane) * WLF_N);
  }
  for (; done < count; done++) wlf_secret(ctx)->leaf(ctx, first + done, out + (size_t)done * WLF_N);
  wlf_wipe(&k, sizeof k);
  scrub();
}

/* Takes a signature's chains to their ends. They fill the lanes by themselves. */
static void end_chains(wlf_context *ctx, const wlf_signed_digest *one, uint8_t *ends) {
  wlf_chains batch = {.leaf = one->leaf, .from = one->node};
  wlf_copy(ends, one->layer + ctx->shape.values_at, (size_t)ctx->shape.len * WLF_N);
  while (wlf_next_batch(ctx, &batch)) {
    batch.values = ends + batch.first * WLF_N;
    chains(ctx, &batch);
  }
}

/* A signature in each lane, for its leaf and its path: alone, they would leave lanes idle. */
static void root_row(wlf_context *ctx, const wlf_signed_digest *row, uint8_t *ends) {
  const wlf_shape *shape = &ctx->shape;
  size_t stride = (size_t)shape->len * WLF_N;
  numbers index = {0};
  for (size_t lane = 0; lane < LANES; lane++) {
    end_chains(ctx, &row[lane], ends + lane * stride);
    index[lane] = row[lane].leaf;
  }

  kernel k;
  compressor leaf;
  values node = {0};
  kernel_init(&k, ctx);
  compress_begin(&k, &leaf, index);
  for (uint32_t chain = 0; chain < shape->len; chain++, ends += WLF_N) {
    for (size_t lane = 0; lane < LANES; lane++) put(&node, lane, ends + lane * stride);
    compress_add(&k, &leaf, chain, chain + 1 == shape->len, &node);
  }

  prefix at;
  node_prefix(&k, &at, WLF_MERKLE_TREE);
  for (uint32_t height = 0; height < shape->height; height++) {
    values left = node, right = node;
    node_keys keys;
    for (size_t lane = 0; lane < LANES; lane++) {
      put(index[lane] & 1 ? &left : &right, lane, row[lane].layer + shape->path_at + height * WLF_N);
    }
    index >>= 1;
    node_prepare(&k, &at, (numbers){0} + height, index, &keys);
    node_hash(&k, &keys, &left, &right, &node);
  }
  for (size_t lane = 0; lane < LANES; lane++) get(&node, lane, row[lane].node);
}

static void roots(wlf_context *ctx, const wlf_signed_digest *row, size_t count, uint8_t *scratch) {
  for (; count >= LANES; count -= LANES, row += LANES) root_row(ctx, row, scratch);
  for (; count > 0; count--, row++) wlf_follow_layer(ctx, row->leaf, row->layer, row->node);
}

const wlf_levels WLF_LANES = {
    .chains = chains, .nodes = nodes, .leaves = leaves, .whole.roots = roots};
