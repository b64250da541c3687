/* The node cache: authentication paths by look-up, for signers with a few megabytes to spare.
 *
 * It keeps the top 16 levels of each tree in use, and rebuilds the few leaves below them. In
 * XMSS^MT and HSS it also builds each layer's next tree ahead, one chunk at a time, and computes
 * every lower tree twice before its root is signed. In SLH-DSA it keeps all the trees of each layer
 * that has at most 512 leaves. It holds no secret. */
#ifndef WINTERLEAF_CACHE_H
#define WINTERLEAF_CACHE_H

#include "winterleaf/sign.h"

WLF_API_BEGIN

typedef enum wlf_item_kind {
  WLF_ITEM_TREE = 0,  /* a tree's cached nodes; its chunks are then of no more use */
  WLF_ITEM_CHUNK = 1, /* part of a tree that is being built ahead, or of an unfinished key's */
  WLF_ITEM_LINK = 2   /* the signature of a tree's root by the layer above */
} wlf_item_kind;

typedef struct wlf_item {
  wlf_item_kind kind;
  uint32_t layer;
  uint64_t tree;
  uint32_t chunk; /* 0 unless the item is a chunk */
} wlf_item;

/* Keeps one key's items between runs. A missing item is rebuilt.
 *
 * `load` returns WLF_OK, WLF_ERR_ABSENT or WLF_ERR_STORAGE. It must detect altered items: a forged
 * lower tree would get its root signed. `save` must make a link durable before it returns, and
 * should fail if it already holds a different one. It may delay or drop the other kinds.
 *
 * Loaded trees and links that do not lead to the key's root get WLF_ERR_DAMAGED. */
typedef struct wlf_store {
  wlf_status (*load)(void *user, const wlf_item *item, uint8_t *data, size_t size);
  wlf_status (*save)(void *user, const wlf_item *item, const uint8_t *data, size_t size);
  void *user;
} wlf_store;

size_t wlf_cache_bytes(const wlf_params *params);

/* Lays out an empty cache for `key` in `memory`, which is aligned as for any type. The store is
 * copied. It may be NULL where nothing outlives the process. */
wlf_status wlf_cache_init(wlf_paths **paths, void *memory, size_t size, const wlf_private_key *key,
                          const wlf_store *store);

/* Loads or builds all that a signature with `index` needs, so that signing does not wait for it.
 * SLH-DSA ignores the index. */
wlf_status wlf_cache_prepare(const wlf_engine *engine, const wlf_private_key *key, wlf_paths *paths,
                             uint64_t index);

WLF_API_END

#endif
