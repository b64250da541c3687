#include "core/tree.h"

#include "core/bytes.h"
#include "core/keyed.h"
#include "core/wots.h"

void wlf_nodes(wlf_context *ctx, wlf_site site, const wlf_node *nodes, size_t count) {
  if (wlf_levels_of(ctx).nodes) {
    wlf_levels_of(ctx).nodes(ctx, site, nodes, count);
    return;
  }
  size_t n = wlf_set(ctx)->n;
  WLF_ALIGNED uint8_t adrs[WLF_ADRS_BYTES], children[2 * WLF_VALUE_BYTES];
  for (const wlf_node *node = nodes; node < nodes + count; node++) {
    wlf_adrs(ctx, site, node->height, node->index, adrs);
    wlf_copy(wlf_copy(children, node->left, n), node->right, n);
    wlf_masked_hash(ctx, WLF_H, adrs, children, node->parent);
  }
}

/* Gathers nodes, so that the engine sees as many at once as it can. */
typedef struct queue {
  wlf_context *ctx;
  wlf_site site;
  size_t count;
  wlf_node nodes[WLF_BATCH];
} queue;

static void open_queue(queue *q, wlf_context *ctx, wlf_adrs_type type, uint32_t leaf) {
  q->ctx = ctx, q->site = (wlf_site){type, leaf}, q->count = 0;
}

static void flush(queue *q) {
  if (WLF_BATCH > 1 && q->count > 0) wlf_nodes(q->ctx, q->site, q->nodes, q->count);
  q->count = 0;
}

static void push(queue *q, wlf_node node) {
  if (WLF_BATCH == 1) {
    wlf_nodes(q->ctx, q->site, &node, 1);
    return;
  }
  q->nodes[q->count++] = node;
  if (q->count == WLF_BATCH) flush(q);
}

void wlf_ltree_add(wlf_context *ctx, wlf_ltree *ltree, uint32_t leaf, uint32_t first, size_t count,
                   uint8_t *values) {
  size_t n = wlf_set(ctx)->n;
  queue q;
  open_queue(&q, ctx, WLF_ADRS_LTREE, leaf);

  /* Breadth first within the batch. A parent takes its left child's place, so a node without a
   * sibling rises by staying where it is. */
  uint32_t height = 0;
  for (uint32_t span = 1; span < WLF_BATCH; span *= 2, height++) {
    for (uint32_t i = 0; i + span < count; i += 2 * span) {
      uint8_t *left = values + i * n;
      push(&q, (wlf_node){left, left + span * n, left, height, (first + i) >> (height + 1)});
    }
  }

  /* Depth first between batches, carrying as a binary counter does. */
  bool last = first + count == wlf_set(ctx)->len;
  for (; first >> height != 0; height++) {
    if (first >> height & 1) {
      push(&q, (wlf_node){ltree->waiting[height], values, values, height, first >> (height + 1)});
    } else if (!last) {
      break;
    }
  }
  flush(&q);
  if (!last) wlf_copy(ltree->waiting[height], values, n);
}

void wlf_tree_level(wlf_context *ctx, uint32_t height, uint32_t first, size_t count,
                    const uint8_t *children, uint8_t *parents) {
  size_t n = wlf_set(ctx)->n;
  queue q;
  open_queue(&q, ctx, WLF_ADRS_TREE, 0);
  for (uint32_t i = 0; i < count; i++, children += 2 * n) {
    push(&q, (wlf_node){children, children + n, parents + i * n, height, first + i});
  }
  flush(&q);
}

static void leaf_from_signature(wlf_context *ctx, uint32_t leaf, const uint8_t *signature,
                                uint8_t *node) {
  const wlf_params *p = wlf_set(ctx);
  wlf_digits digits = wlf_wots_digits(ctx, node);
  WLF_ALIGNED uint8_t values[WLF_BATCH * WLF_VALUE_BYTES];
  wlf_ltree ltree;
  for (uint32_t first = 0; first < p->len; first += WLF_BATCH) {
    size_t count = WLF_MIN(p->len - first, WLF_BATCH);
    wlf_copy(values, signature + (size_t)first * p->n, count * p->n);
    wlf_wots_recover(ctx, leaf, first, count, values, &digits);
    wlf_ltree_add(ctx, &ltree, leaf, first, count, values);
  }
  wlf_copy(node, values, p->n);
}

void wlf_climb(wlf_context *ctx, uint32_t index, const uint8_t *path, uint8_t *node) {
  queue q;
  open_queue(&q, ctx, WLF_ADRS_TREE, 0);
  for (uint32_t height = 0; height < wlf_set(ctx)->tree_height; height++, index >>= 1) {
    const uint8_t *sibling = path + (size_t)height * wlf_set(ctx)->n;
    bool right = index & 1;
    push(&q, (wlf_node){right ? sibling : node, right ? node : sibling, node, height, index >> 1});
  }
  flush(&q);
}

void wlf_root_from_signature(wlf_context *ctx, uint32_t leaf, const uint8_t *layer, uint8_t *node) {
  leaf_from_signature(ctx, leaf, layer, node);
  wlf_climb(ctx, leaf, layer + wlf_wots_bytes(wlf_set(ctx)), node);
}
