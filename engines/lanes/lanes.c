/* Secrets, chains, nodes, leaves and roots on parallel lanes, for any hash.
 *
 * The build compiles this file once for each instruction set and family. WLF_LANES names the
 * wlf_levels that it defines, WLF_N is n, and WLF_KERNEL is a header that supplies:
 *
 *   LANES       how many hashes run at once
 *   values      n bytes for each lane, as `vec w[WORDS]` in any order; put() and get() reach a lane
 *   numbers     a vector of one uint32_t for each lane
 *   kernel      what is constant in one tree: kernel_init(), and kernel_unlock() for secrets
 *   site        what is constant under words 0 to 4 of an address: site_init()
 *   derive()    the secrets of some chains
 *   draw()      the PRFs of an address: a key, then masks
 *   prime()     whatever F or H can do with its key alone
 *   keyed()     the rest of F or H
 *
 * An idle lane computes garbage, which nobody reads. */
#include "core/bytes.h"
#include "core/tree.h"
#include "core/wots.h"
#include WLF_KERNEL

INLINE numbers all(uint32_t x) { return (numbers){0} + x; }

INLINE numbers counting_from(uint32_t first) {
  numbers x = {0};
  UNROLLED for (uint32_t lane = 0; lane < LANES; lane++) x[lane] = lane;
  return x + first;
}

INLINE void mask(vec *to, const values *value, const values *bits) {
  UNROLLED for (int i = 0; i < WORDS; i++) to[i] = value->w[i] ^ bits->w[i];
}

SHARED void step(const kernel *k, const site *at, numbers chain, numbers position, values *value) {
  values drawn[2];
  vec masked[WORDS];
  draw(k, at, chain, position, 2, drawn);
  prime(k, WLF_F, &drawn[0]);
  mask(masked, value, &drawn[1]);
  keyed(k, WLF_F, &drawn[0], masked, WORDS, value);
}

/* The half of a node that depends on its address alone. */
typedef struct node_keys {
  values drawn[3];
} node_keys;

SHARED void node_prepare(const kernel *k, const site *at, numbers height, numbers index,
                         node_keys *keys) {
  draw(k, at, height, index, 3, keys->drawn);
  prime(k, WLF_H, &keys->drawn[0]);
}

SHARED void node_hash(const kernel *k, const node_keys *keys, const values *left,
                      const values *right, values *parent) {
  vec masked[2 * WORDS];
  mask(masked, left, &keys->drawn[1]);
  mask(masked + WORDS, right, &keys->drawn[2]);
  keyed(k, WLF_H, &keys->drawn[0], masked, 2 * WORDS, parent);
}

/* Clears the stack below the caller, where the kernel spilled secrets. */
SHARED void scrub(void) {
  uint8_t stack[256 * sizeof(vec)];
  wlf_wipe(stack, sizeof stack);
}

static void secrets(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count, uint8_t *out) {
  kernel k;
  values secret;
  kernel_init(&k, ctx);
  kernel_unlock(&k, ctx);
  for (uint32_t done = 0; done < count; done += LANES) {
    derive(&k, all(leaf), counting_from(first + done), &secret);
    for (size_t lane = 0; lane < WLF_MIN(count - done, LANES); lane++) {
      get(&secret, lane, out + (done + lane) * WLF_N);
    }
  }
  wlf_wipe(&k, sizeof k);
  wlf_wipe(&secret, sizeof secret);
  scrub();
}

/* Lists the chains that have steps to take, longest first, so that the lanes end together. */
static size_t longest_first(const wlf_chain *chains, size_t count, unsigned w,
                            const wlf_chain **order) {
  uint16_t position[256];
  wlf_zero(position, w * sizeof position[0]);
  for (size_t i = 0; i < count; i++) position[chains[i].stop - chains[i].start]++;
  uint16_t longer = 0, moving = (uint16_t)(count - position[0]);
  for (unsigned length = w; length-- > 0;) {
    uint16_t these = position[length];
    position[length] = longer;
    longer += these;
  }
  for (size_t i = 0; i < count; i++) {
    order[position[chains[i].stop - chains[i].start]++] = &chains[i];
  }
  return moving;
}

/* A lane takes the next chain as soon as its own ends. */
static void chains(wlf_context *ctx, uint32_t leaf, const wlf_chain *jobs, size_t count) {
  const wlf_chain *order[WLF_BATCH], *held[LANES] = {0};
  size_t moving = longest_first(jobs, count, 1u << ctx->params->log_w, order), started = 0;
  kernel k;
  site ots;
  values value = {0};
  numbers index = {0}, position = {0};
  kernel_init(&k, ctx);
  site_init(&k, &ots, WLF_ADRS_OTS, all(leaf));

  for (;;) {
    uint32_t steps = UINT32_MAX; /* until some lane needs attention */
    for (size_t lane = 0; lane < LANES; lane++) {
      if (held[lane] && position[lane] == held[lane]->stop) {
        get(&value, lane, held[lane]->value);
        held[lane] = NULL;
      }
      if (!held[lane] && started < moving) {
        held[lane] = order[started++];
        put(&value, lane, held[lane]->value);
        index[lane] = held[lane]->index;
        position[lane] = held[lane]->start;
      }
      if (held[lane]) steps = WLF_MIN(steps, held[lane]->stop - position[lane]);
    }
    if (steps == UINT32_MAX) break;
    for (; steps > 0; steps--, position += 1) step(&k, &ots, index, position, &value);
  }
  if (ctx->secret) scrub();
}

/* Keys and masks fill every lane, whatever the nodes' heights. Only H waits for the children. */
static void nodes(wlf_context *ctx, wlf_site where, const wlf_node *jobs, size_t count) {
  kernel k;
  site tree;
  values left = {0}, right = {0}, parent;
  kernel_init(&k, ctx);
  site_init(&k, &tree, where.type, all(where.leaf));

  for (size_t done = 0; done < count; done += LANES) {
    const wlf_node *row = jobs + done;
    size_t width = WLF_MIN(count - done, LANES);
    numbers height = {0}, index = {0};
    for (size_t lane = 0; lane < width; lane++) {
      height[lane] = row[lane].height;
      index[lane] = row[lane].index;
    }
    node_keys keys;
    node_prepare(&k, &tree, height, index, &keys);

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

/* A parent in each lane. It may be one of its children. */
SHARED void join(const kernel *k, const site *at, uint32_t height, numbers index, const values *left,
                 const values *right, values *parent) {
  node_keys keys;
  node_prepare(k, at, all(height), index, &keys);
  node_hash(k, &keys, left, right, parent);
}

/* An L-tree in each lane, folded depth first. */
typedef struct ltree_row {
  site at;
  values waiting[WLF_LTREE_HEIGHT];
} ltree_row;

/* Folds in the next chain's end. After the last chain, `value` is the leaf. */
static void fold(const kernel *k, ltree_row *ltree, uint32_t chain, bool last, values *value) {
  uint32_t height = 0;
  for (; chain >> height != 0; height++) {
    if (chain >> height & 1) {
      join(k, &ltree->at, height, all(chain >> (height + 1)), &ltree->waiting[height], value, value);
    } else if (!last) {
      break;
    }
  }
  if (!last) ltree->waiting[height] = *value;
}

/* A leaf in each lane. Nothing changes lanes. */
static void leaf_row(const wlf_params *p, const kernel *k, numbers leaf, values *value) {
  site ots;
  ltree_row ltree;
  site_init(k, &ots, WLF_ADRS_OTS, leaf);
  site_init(k, &ltree.at, WLF_ADRS_LTREE, leaf);
  for (uint32_t chain = 0; chain < p->len; chain++) {
    derive(k, leaf, all(chain), value);
    for (uint32_t i = 0; i < (1u << p->log_w) - 1; i++) step(k, &ots, all(chain), all(i), value);
    fold(k, &ltree, chain, chain + 1 == p->len, value);
  }
}

static void leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out) {
  kernel k;
  kernel_init(&k, ctx);
  kernel_unlock(&k, ctx);
  uint32_t done = 0;
  for (; count - done >= LANES; done += LANES) {
    values row;
    leaf_row(ctx->params, &k, counting_from(first + done), &row);
    for (size_t lane = 0; lane < LANES; lane++) get(&row, lane, out + (done + lane) * WLF_N);
  }
  for (; done < count; done++) wlf_leaf(ctx, first + done, out + (size_t)done * WLF_N);
  wlf_wipe(&k, sizeof k);
  scrub();
}

/* Takes a signature's chains to their ends. They fill the lanes by themselves. */
static void recover(wlf_context *ctx, const wlf_branch *branch, uint8_t *ends) {
  const wlf_params *p = ctx->params;
  wlf_digits digits = wlf_wots_digits(ctx, branch->node);
  wlf_copy(ends, branch->layer, wlf_wots_bytes(p));
  for (uint32_t first = 0; first < p->len; first += WLF_BATCH) {
    size_t count = WLF_MIN(p->len - first, WLF_BATCH);
    wlf_wots_recover(ctx, branch->leaf, first, count, ends + first * WLF_N, &digits);
  }
}

/* A signature in each lane, for its L-tree and its path: alone, they would leave lanes idle. */
static void root_row(wlf_context *ctx, const wlf_branch *row, uint8_t *ends) {
  const wlf_params *p = ctx->params;
  size_t wots_bytes = wlf_wots_bytes(p);
  numbers index = {0};
  for (size_t lane = 0; lane < LANES; lane++) {
    recover(ctx, &row[lane], ends + lane * wots_bytes);
    index[lane] = row[lane].leaf;
  }

  kernel k;
  ltree_row ltree;
  values node = {0};
  kernel_init(&k, ctx);
  site_init(&k, &ltree.at, WLF_ADRS_LTREE, index);
  for (uint32_t chain = 0; chain < p->len; chain++, ends += WLF_N) {
    for (size_t lane = 0; lane < LANES; lane++) put(&node, lane, ends + lane * wots_bytes);
    fold(&k, &ltree, chain, chain + 1 == p->len, &node);
  }

  site tree;
  site_init(&k, &tree, WLF_ADRS_TREE, all(0));
  for (uint32_t height = 0; height < p->tree_height; height++) {
    values left = node, right = node;
    for (size_t lane = 0; lane < LANES; lane++) {
      put(index[lane] & 1 ? &left : &right, lane, row[lane].layer + wots_bytes + height * WLF_N);
    }
    index >>= 1;
    join(&k, &tree, height, index, &left, &right, &node);
  }
  for (size_t lane = 0; lane < LANES; lane++) get(&node, lane, row[lane].node);
}

static void roots(wlf_context *ctx, const wlf_branch *b, size_t count, uint8_t *scratch) {
  for (; count >= LANES; count -= LANES, b += LANES) root_row(ctx, b, scratch);
  for (; count > 0; count--, b++) wlf_root_from_signature(ctx, b->leaf, b->layer, b->node);
}

const wlf_levels WLF_LANES = {
    .secrets = secrets, .chains = chains, .nodes = nodes, .leaves = leaves, .roots = roots};
