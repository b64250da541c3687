/* What an engine needs in order to lay out LMS's hashes. Each starts with a tree's identifier I,
 * a number of 32 bits and a tag of 16 (RFC 8554, section 7.1). */
#ifndef WLF_CORE_LMS_KERNEL_H
#define WLF_CORE_LMS_KERNEL_H

#include "core/context.h"
#include "core/lms_set.h"

enum { WLF_LMS_PREFIX_BYTES = WLF_LMS_I_BYTES + 4 + 2 };

/* In a chain, the tag is the chain's number. The last three are those of Cisco's hash-sigs. */
#define WLF_D_PBLC 0x8080u
#define WLF_D_MESG 0x8181u
#define WLF_D_LEAF 0x8282u
#define WLF_D_INTR 0x8383u
#define WLF_D_RANDOMISER 0xFFFDu
#define WLF_D_LOWER_SEED 0xFFFEu
#define WLF_D_LOWER_I 0xFFFFu

/* A secret is the step with this number, from SEED (appendix A). */
enum { WLF_LMS_DERIVING_STEP = 0xFF };

/* The I and the SEED of the context's tree. A lower tree's come from the private key. */
const uint8_t *wlf_lms_identifier(wlf_context *ctx);
void wlf_lms_tree_seeds(wlf_context *ctx, uint8_t identifier[WLF_LMS_I_BYTES], uint8_t *seed);

#endif
