/* Chains, nodes, leaves and roots on parallel lanes. The headers below decide what runs in which
 * lane, for any scheme and any hash. An idle lane computes garbage, which nobody reads.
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
 *   compressor   turns the ends of chains into a leaf: compress_begin(), compress_add()
 *
 * A kernel that lacks a level defines LACKS_CHAINS, LACKS_NODES or LACKS_ROOTS. One that has its
 * scheme's own `kernel` of engine.h names that OWN_LEVELS. */
#include "core/merkle_tree.h"
#include "core/ots_chains.h"
#include WLF_KERNEL

/* These need the kernel. */
#include "engines/lanes/rows.h"
#ifndef LACKS_CHAINS
#include "engines/lanes/chains.h"
#endif
#ifndef LACKS_NODES
#include "engines/lanes/nodes.h"
#endif
#ifndef LACKS_ROOTS
#include "engines/lanes/roots.h"
#endif

const wlf_levels WLF_LANES = {
#ifndef LACKS_CHAINS
    .chains = chains,
    .leaves = leaves,
#endif
#ifndef LACKS_NODES
    .nodes = nodes,
#endif
#ifndef LACKS_ROOTS
    .whole.roots = roots,
#endif
#ifdef OWN_LEVELS
    .kernel = &OWN_LEVELS,
#endif
};
