/* A Merkle tree on a design that has KEYGEN, or a node memory. */
#ifndef WLF_ENGINES_MMIO_TREE_H
#define WLF_ENGINES_MMIO_TREE_H

#include "engines/mmio/bus.h"

/* Whether the node memory has a place for the leaves of the context's tree. */
bool wlf_mmio_holds_tree(const wlf_context *ctx);

/* A node of the tree that it holds. One that it does not keep is rebuilt from the leaves. */
void wlf_mmio_stored_node(wlf_context *ctx, uint32_t height, uint32_t index, uint8_t *out);

void wlf_mmio_tree(wlf_context *ctx, uint32_t depth, uint8_t *nodes, const wlf_reporter *reporter);

#endif
