/* What an engine needs in order to lay out SLH-DSA's hashes (FIPS 205, section 11). Each is of
 * PK.seed, an address and some values. With SHA2, the seed fills a block and the address is short.
 */
#ifndef WLF_CORE_SLH_DSA_KERNEL_H
#define WLF_CORE_SLH_DSA_KERNEL_H

#include "core/context.h"
#include "core/slh_dsa_set.h"

/* The types of address (section 4.2). A wlf_tree_id is a type and a key pair. */
enum {
  WLF_WOTS_HASH,
  WLF_WOTS_PK,
  WLF_TREE,
  WLF_FORS_TREE,
  WLF_FORS_ROOTS,
  WLF_WOTS_PRF,
  WLF_FORS_PRF
};

enum { WLF_LONG_ADRS_BYTES = 32, WLF_SHORT_ADRS_BYTES = 22 };

/* Writes an address in the context's tree, and returns its size. Its last two words are a chain and
 * a step, or a height and an index. */
unsigned wlf_slh_dsa_adrs(const wlf_context *ctx, wlf_tree_id id, uint32_t major, uint32_t minor,
                          uint8_t *adrs);

/* The state of SHA-256 or SHA-512 after the block of PK.seed. */
const wlf_hash_state *wlf_slh_dsa_midstate(wlf_context *ctx, wlf_hash_id hash);

/* T of section 4.1, on `size` bytes. `out` may overlap them. */
void wlf_slh_dsa_t(wlf_context *ctx, wlf_tree_id id, const uint8_t *values, size_t size,
                   uint8_t *out);

/* An engine's `kernel`. */
typedef struct wlf_slh_dsa_kernel {
  /* Builds leaves of a FORS key from `first` on. They are numbered through all of its trees. */
  void (*fors_leaves)(wlf_context *ctx, wlf_tree_id id, uint32_t first, size_t count, uint8_t *out);
} wlf_slh_dsa_kernel;

#endif
