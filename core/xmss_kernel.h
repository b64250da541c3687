/* What an engine needs in order to lay out XMSS's hashes, and the single ones that it may supply.
 */
#ifndef WLF_CORE_XMSS_KERNEL_H
#define WLF_CORE_XMSS_KERNEL_H

#include "core/context.h"

/* An address (RFC 8391, section 2.5), and where its last two words lie. */
enum { WLF_ADRS_BYTES = 32, WLF_ADRS_MINOR = 24, WLF_ADRS_KEY_AND_MASK = 28 };
enum { WLF_ADRS_OTS, WLF_ADRS_LTREE, WLF_ADRS_TREE }; /* its types */

/* The prefixes that tell the keyed hashes apart (RFC 8391, section 5.1, and SP 800-208). */
typedef enum wlf_function { WLF_F, WLF_H, WLF_H_MSG, WLF_PRF, WLF_PRF_KEYGEN } wlf_function;

/* Each member stands in for the function of its name in xmss_hash.h or xmss_sign.c, or is NULL. */
typedef struct wlf_xmss_kernel {
  void (*keyed)(wlf_context *ctx, wlf_function function, const uint8_t *key, const uint8_t *data,
                size_t size, uint8_t *out);
  void (*thash)(wlf_context *ctx, wlf_function function, uint8_t *adrs, uint8_t *values,
                uint8_t *out);
  void (*secrets)(wlf_context *ctx, const wlf_chains *chains); /* SP 800-208's derivation */
} wlf_xmss_kernel;

#endif
