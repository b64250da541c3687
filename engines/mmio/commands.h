/* The levels that one command each serves: CHAIN, NODE and LEAF. */
#ifndef WLF_ENGINES_MMIO_COMMANDS_H
#define WLF_ENGINES_MMIO_COMMANDS_H

#include "engines/mmio/bus.h"

void wlf_mmio_chains(wlf_context *ctx, wlf_chains *chains);
void wlf_mmio_nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes, size_t count);
void wlf_mmio_leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out);

#endif
