/* The design's node memory: saving it, loading it, and signing with the paths that it holds. */
#include "core/merkle_paths.h"
#include "engines/mmio/buffer.h"
#include "engines/mmio/tree.h"

static wlf_status seek_nodes(const wlf_mmio *device, size_t slot, size_t count) {
  uint32_t features = device->features;
  if (level_of(features) != WLF_LEVEL_TREE || only_verifies(features)) {
    return WLF_ERR_UNSUPPORTED;
  }
  size_t slots = (size_t)2 << CORE(HEIGHT, features);
  if (slot >= slots || count > slots - slot) return WLF_ERR_LENGTH;
  seek(device, NODES + (uint32_t)slot);
  return WLF_OK;
}

static wlf_status confirm(const wlf_mmio *device) {
  wlf_status status = wlf_mmio_settle(device);
  return wlf_mmio_was_reset(device) ? WLF_ERR_DEVICE : status;
}

wlf_status wlf_mmio_read_nodes(wlf_mmio *device, size_t slot, size_t count, uint8_t *nodes) {
  wlf_status status = seek_nodes(device, slot, count);
  if (status != WLF_OK) return status;
  wlf_mmio_read_data(device, nodes, count * N);
  return confirm(device);
}

wlf_status wlf_mmio_write_nodes(wlf_mmio *device, size_t slot, size_t count, const uint8_t *nodes) {
  wlf_status status = seek_nodes(device, slot, count);
  if (status != WLF_OK) return status;
  wlf_mmio_write_data(device, nodes, count * N);
  return confirm(device);
}

static bool serves(wlf_paths *paths, wlf_context *ctx, bool has_command) {
  if (!has_command || wlf_set(ctx)->d != 1 || !wlf_mmio_holds_tree(ctx)) {
    wlf_fail(ctx, WLF_ERR_UNSUPPORTED);
  }
  return wlf_paths_serve(paths, ctx);
}

static void nodes_root(wlf_paths *paths, wlf_context *ctx, uint8_t *root) {
  if (serves(paths, ctx, wlf_levels_of(ctx).whole.tree))
    wlf_levels_of(ctx).whole.tree(ctx, 0, root, NULL);
}

/* SIGN has just put it behind the WOTS+ signature, unless the design has parity or checks. */
static void nodes_path(wlf_paths *paths, wlf_context *ctx, uint64_t index, uint8_t *signature) {
  if (!serves(paths, ctx, wlf_levels_of(ctx).whole.signing)) return;
  uint8_t *path = wlf_bottom_path(ctx, signature);
  uint32_t features = device_of(ctx)->features;
  if (!(features & WLF_FEATURES_PARITY_MASK) && !checks(features)) {
    wlf_mmio_fetch(ctx, WLF_BUFFER_WOTS + wlf_set(ctx)->len, wlf_set(ctx)->h, path);
    return;
  }
  for (uint32_t height = 0; height < wlf_set(ctx)->h; height++, path += wlf_set(ctx)->n) {
    wlf_mmio_stored_node(ctx, height, (uint32_t)index >> height ^ 1, path);
  }
}

wlf_status wlf_mmio_paths_init(wlf_paths **paths, void *memory, size_t size,
                               const wlf_private_key *key) {
  _Static_assert(sizeof(wlf_paths) <= WLF_MMIO_PATHS_BYTES, "the promised size must do");
  if (!memory || (uintptr_t)memory % _Alignof(wlf_paths) != 0) return WLF_ERR_ARGUMENT;
  if (size < WLF_MMIO_PATHS_BYTES) return WLF_ERR_LENGTH;
  *paths = memory;
  **paths = (wlf_paths){.root = nodes_root, .path = nodes_path};
  wlf_paths_assign(*paths, key);
  return WLF_OK;
}
