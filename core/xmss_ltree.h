/* The L-tree, which compresses the ends of a WOTS+ key's chains into a leaf: RFC 8391, algorithm 8.
 */
#ifndef WLF_CORE_XMSS_LTREE_H
#define WLF_CORE_XMSS_LTREE_H

#include "core/levels.h"
#include "core/xmss_set.h"

/* The left children that wait for a sibling, by height. Needs no initialising. */
typedef struct wlf_ltree {
  WLF_ALIGNED uint8_t waiting[WLF_LTREE_HEIGHT][WLF_VALUE_BYTES];
} wlf_ltree;

/* Takes in a batch of chains that have reached their ends, and overwrites them. After the last
 * batch, their values start with the leaf. */
void wlf_ltree_add(wlf_context *ctx, wlf_ltree *ltree, const wlf_chains *ends);

#endif
