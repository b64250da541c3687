/* A whole Merkle tree in flash, as a source of paths. It is written once, and signing only reads
 * it.
 *
 * The first two of the copies' pages hold a spare count of the indices. From the next page on lie
 * a header, the leaves, and each level above them but the root. Each of these starts on a unit.
 *
 * The header is written last, and names the tree's root. The nodes need no MAC: a wrong one makes
 * a signature that fails the device's check, and no node is ever signed. */
#include "core/mac.h"
#include "core/merkle_paths.h"
#include "core/merkle_tree.h"
#include "core/ots_secret.h"
#include "device/keeper.h"

enum { SPARE_COUNT_PAGE = WLF_FIRST_COPY_PAGE, TREE_PAGE = SPARE_COUNT_PAGE + 2 };
_Static_assert(TREE_PAGE == WLF_PAGES_BEFORE_NODES, "WLF_NODES_PAGES must do");

typedef struct header {
  WLF_ALIGNED uint8_t marker[3]; /* its last byte is the format */
  uint8_t root[13];              /* the start of it */
} header;

typedef struct stored_tree {
  wlf_paths paths;
  wlf_device *device;
} stored_tree;

static header header_for(const uint8_t *root) {
  header h = {.marker = {'W', 'N', 1}};
  wlf_copy(h.root, root, sizeof h.root);
  return h;
}

/* Sizes have 32 bits, so that a small CPU sees a tree that is too large for its addresses. */
static uint32_t level_bytes(const wlf_params *p, uint32_t height) {
  uint32_t size = (uint32_t)p->n << (p->h - height);
  return (size + WLF_FLASH_UNIT - 1) / WLF_FLASH_UNIT * WLF_FLASH_UNIT;
}

static uint32_t tree_pages(const wlf_device *d) {
  const wlf_params *p = wlf_known(&d->stored.key.pub.params);
  uint32_t size = WLF_FLASH_UNIT;
  for (uint32_t height = 0; height < p->h; height++) size += level_bytes(p, height);
  return (uint32_t)((size + d->area.page_bytes - 1) / d->area.page_bytes);
}

static const uint8_t *leaves_of(const wlf_device *d) {
  return wlf_page(d, TREE_PAGE) + WLF_FLASH_UNIT;
}

/* ---- Building ---- */

/* A run is the fewest nodes that fill whole units. n is a power of two, or three times one. */
enum { MOST_RUN_BYTES = WLF_MAX(3 * WLF_FLASH_UNIT, WLF_VALUE_BYTES) };

static uint32_t run_length(uint32_t n) { return WLF_FLASH_UNIT / WLF_MIN(WLF_FLASH_UNIT, n & -n); }

/* Computes nodes from the seeds, or from the level below them in flash. */
static void compute(wlf_context *ctx, const uint8_t *below, uint32_t height, uint32_t first,
                    size_t count, uint8_t nodes[2 * MOST_RUN_BYTES]) {
  size_t pair_bytes = 2 * (size_t)wlf_set(ctx)->n;
  if (height == 0) {
    wlf_leaves(ctx, first, count, nodes);
  } else if (wlf_read(nodes, below + first * pair_bytes, count * pair_bytes)) {
    wlf_merkle_level(ctx, WLF_MERKLE_TREE, height - 1, first, count, nodes, nodes);
  } else {
    wlf_fail(ctx, WLF_ERR_STORAGE);
  }
}

/* Writes all but the header, a level at a time, and gives the root. */
WLF_SELDOM static void build(const wlf_device *d, wlf_context *ctx, uint8_t *root) {
  const wlf_params p = *wlf_set(ctx);
  WLF_ALIGNED uint8_t nodes[2 * MOST_RUN_BYTES] = {0};
  const uint8_t *level = leaves_of(d), *below = NULL;
  for (size_t i = 0, pages = (size_t)tree_pages(d); i < pages; i++) {
    wlf_flash_erase(wlf_page(d, TREE_PAGE + i));
  }
  for (uint32_t height = 0; height < p.h; height++) {
    uint32_t width = UINT32_C(1) << (p.h - height);
    size_t count = (size_t)WLF_MIN(width, run_length(p.n));
    for (uint32_t first = 0; first < width; first += (uint32_t)count) {
      compute(ctx, below, height, first, count, nodes);
      if (ctx->status == WLF_OK && !wlf_program(level + first * p.n, nodes, count * (size_t)p.n)) {
        wlf_fail(ctx, WLF_ERR_STORAGE);
      }
      if (ctx->status != WLF_OK) return;
    }
    below = level, level += level_bytes(&p, height);
  }
  compute(ctx, below, p.h, 0, 1, nodes);
  if (ctx->status == WLF_OK) wlf_copy(root, nodes, p.n);
}

static void write_header(const wlf_device *d, wlf_context *ctx, const uint8_t *root) {
  header h = header_for(root);
  if (ctx->status == WLF_OK && !wlf_program(wlf_page(d, TREE_PAGE), &h, sizeof h)) {
    wlf_fail(ctx, WLF_ERR_STORAGE);
  }
}

/* Builds the key's tree, unless flash has it. */
static void complete(const wlf_device *d, wlf_context *ctx) {
  header found, expected = header_for(ctx->key->root);
  if (wlf_read(&found, wlf_page(d, TREE_PAGE), sizeof found) &&
      wlf_equal((const uint8_t *)&found, (const uint8_t *)&expected, sizeof found)) {
    return;
  }
  WLF_ALIGNED uint8_t root[WLF_VALUE_BYTES] = {0};
  build(d, ctx, root);
  if (!wlf_equal(root, ctx->key->root, wlf_set(ctx)->n)) wlf_fail(ctx, WLF_ERR_FAULT);
  write_header(d, ctx, root);
}

/* ---- The source of paths ---- */

/* A node that cannot be read is zero, and so counts as any other damage. */
static void read_path(const wlf_device *d, const wlf_params *p, uint32_t leaf, uint8_t *path) {
  const uint8_t *level = leaves_of(d);
  for (uint32_t height = 0; height < p->h; level += level_bytes(p, height++), path += p->n) {
    wlf_read(path, level + (size_t)((leaf >> height) ^ 1) * p->n, p->n);
  }
}

/* RFC 8391, algorithm 10. */
static void tree_root(wlf_paths *paths, wlf_context *ctx, uint8_t *root) {
  const wlf_device *d = ((stored_tree *)paths)->device;
  if (!wlf_paths_serve(paths, ctx)) return;
  build(d, ctx, root);
  write_header(d, ctx, root);
}

/* A traversal's state shows how far the key has come, should the monotonic counter lose its newest
 * numbers. Nodes do not, so the spare count does. */
static void tree_path(wlf_paths *paths, wlf_context *ctx, uint64_t index, uint8_t *signature) {
  const wlf_device *d = ((stored_tree *)paths)->device;
  if (!wlf_paths_serve(paths, ctx)) return;
  wlf_monotonic_note(wlf_page(d, SPARE_COUNT_PAGE), d->area.page_bytes, index + 1 + d->offset);
  complete(d, ctx);
  read_path(d, wlf_set(ctx), (uint32_t)index, wlf_bottom_path(ctx, signature));
}

/* ---- The keeper ---- */

static bool enter(wlf_context *ctx, const wlf_device *d) {
  return wlf_context_init(ctx, d->engine, &d->stored.key.pub, &d->stored.key) == WLF_OK;
}

static wlf_status lay_out(wlf_device *d) {
  _Static_assert(sizeof(stored_tree) <= WLF_NODES_MEMORY_BYTES, "WLF_NODES_MEMORY_BYTES must do");
  stored_tree *tree = d->memory;
  if (WLF_NARROW_SIZES || wlf_known(&d->stored.key.pub.params)->d > 1) return WLF_ERR_UNSUPPORTED;
  if (!tree || (uintptr_t)tree % _Alignof(stored_tree) != 0 || d->stored.k > WLF_MAX_K)
    return WLF_ERR_ARGUMENT;
  if (d->memory_bytes < sizeof *tree || d->area.pages < TREE_PAGE + tree_pages(d)) {
    return WLF_ERR_LENGTH;
  }
  tree->paths.root = tree_root, tree->paths.path = tree_path, tree->device = d;
  wlf_paths_assign(&tree->paths, &d->stored.key);
  d->paths = &tree->paths;
  return WLF_OK;
}

void wlf_heed_spare_count(wlf_device *d) {
  wlf_monotonic_counter spare;
  wlf_monotonic_open(&spare, wlf_page(d, SPARE_COUNT_PAGE), d->area.page_bytes);
  uint64_t next = spare.value - d->offset;
  if (spare.value > d->monotonic.value && next <= d->stored.end) d->counter.next = next;
}

static wlf_status heed_traces(wlf_device *d) {
  wlf_heed_spare_count(d);
  wlf_heed_copies(d);
  return WLF_OK;
}

/* The memory holds nothing that lasts, so it is laid out anew, which undoes any flipped bit. */
static wlf_status prepare(wlf_device *d, uint64_t index) {
  (void)index;
  wlf_context ctx;
  wlf_status status = lay_out(d);
  if (status != WLF_OK) return status;
  if (enter(&ctx, d)) complete(d, &ctx);
  return ctx.status;
}

WLF_SELDOM static wlf_status check(wlf_device *d, uint64_t index) {
  WLF_ALIGNED uint8_t node[WLF_VALUE_BYTES] = {0}, path[WLF_TALLEST_TREE * WLF_VALUE_BYTES];
  wlf_context ctx;
  wlf_status status = prepare(d, index);
  if (status != WLF_OK) return status;
  if (!enter(&ctx, d)) return ctx.status;
  wlf_leaves(&ctx, (uint32_t)index, 1, node);
  read_path(d, wlf_set(&ctx), (uint32_t)index, path);
  wlf_merkle_climb(&ctx, (uint32_t)index, path, node);
  if (!wlf_equal(node, ctx.key->root, wlf_set(&ctx)->n)) wlf_fail(&ctx, WLF_ERR_FAULT);
  return ctx.status;
}

static bool discard(const wlf_device *d) {
  wlf_flash_erase(wlf_page(d, TREE_PAGE));
  return wlf_is_erased(wlf_page(d, TREE_PAGE), sizeof(header));
}

/* The record takes one page of the spare count. The other may hold an earlier key's numbers. */
static bool make_room(wlf_device *d, wlf_contents *contents) {
  if (!wlf_area_vacate(d, contents, TREE_PAGE)) return false;
  wlf_flash_erase(wlf_page(d, SPARE_COUNT_PAGE + (contents->record_page == SPARE_COUNT_PAGE)));
  return true;
}

/* The state is of no use here, but a file that has changed is refused all the same. */
WLF_SELDOM static wlf_status install(wlf_device *d, wlf_contents *contents, const uint8_t *state,
                                     size_t size) {
  wlf_context ctx;
  if (size != wlf_traversal_state_bytes(&d->stored.key.pub.params, d->stored.k)) {
    return WLF_ERR_DAMAGED;
  }
  if (enter(&ctx, d) && !wlf_mac_matches(&ctx, state, size)) wlf_fail(&ctx, WLF_ERR_DAMAGED);
  if (ctx.status != WLF_OK) return ctx.status;
  return make_room(d, contents) ? WLF_OK : WLF_ERR_STORAGE;
}

const wlf_keeper wlf_keeper_of_nodes = {
    .lay_out = lay_out,
    .load = heed_traces,
    .prepare = prepare,
    .check = check,
    .discard = discard,
    .make_room = make_room,
    .install = install,
};
