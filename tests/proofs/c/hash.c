/* The hashing of a message in any number of parts of any length, and of a chain's step and a node,
 * down to the compression function, for the family FAMILY. */
#include "core/lms_hash.h"
#include "core/xmss_hash.h"
#include "core/xmss_verify.h"
#include "tests/proofs/c/any.h"

enum { N = WLF_FAMILY_N(FAMILY), BLOCK = WLF_HASH_BLOCK_BYTES(WLF_FAMILY_HASH(FAMILY)) };

static void absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, const uint8_t *blocks,
                   size_t count) {
  READABLE(blocks, count * BLOCK);
  WRITABLE(state, sizeof *state);
}

/* Each part leaves a stream like this one, so one part stands for any number. */
static wlf_hash_stream any_stream(void) {
  wlf_hash_stream stream;
  stream.hash = WLF_FAMILY_HASH(FAMILY);
  ASSUME(stream.buffered < BLOCK && stream.length < UINT64_C(1) << 61);
  return stream;
}

int main(void) {
  wlf_public_key key;
  key.params = (wlf_params)WLF_XMSS_SET(FAMILY, 1, 1, 4);
  wlf_context ctx = {.params = &key.params, .key = &key, .levels.absorb = absorb};
  ctx.layer = ANY(uint32_t), ctx.tree = ANY(uint64_t);
  uint8_t value[N], other[N];

  wlf_hash_stream stream;
  wlf_xmss_message_begin(&ctx, &stream, value, ANY(uint64_t));
  PROVE(stream.buffered < BLOCK);

  size_t size;
  stream = any_stream();
  wlf_hash_update(&ctx, &stream, any_bytes(size), size);
  PROVE(stream.buffered < BLOCK);
  COVER(size > 1000 * BLOCK && stream.buffered == BLOCK - 1);

  stream = any_stream();
  wlf_hash_finish(&ctx, &stream, value);

  if (N <= 32 && FAMILY != WLF_KECCAK400_256) { /* all of LMS's hashes are such strings */
    wlf_lms_hash(&ctx, key.pub_seed, ANY(uint32_t), ANY(uint16_t), other, 1, value, value);
    wlf_lms_hash(&ctx, key.pub_seed, ANY(uint32_t), ANY(uint16_t), other, N, value, value);
  }

  uint8_t adrs[WLF_ADRS_BYTES];
  wlf_xmss_adrs(&ctx, ANY(wlf_tree_id), ANY(uint32_t), ANY(uint32_t), adrs);
  wlf_xmss_thash(&ctx, WLF_F, adrs, value, value);
  wlf_node node = {value, other, value, ANY(uint32_t), ANY(uint32_t)};
  wlf_xmss_public.nodes(&ctx, ANY(wlf_tree_id), &node, 1);
  COVER(adrs[WLF_ADRS_MINOR + 3] == UINT8_MAX - 1);
}
