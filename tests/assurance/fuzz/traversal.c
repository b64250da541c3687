/* The loader of BDS states. An edited state gets a new MAC, as if by a faulty signer, so that it
 * reaches the checks behind the MAC. Whatever they let in must be safe to sign from. */
#include "core/mac.h"
#include "engines/portable/portable.h"
#include "tests/assurance/fuzz/input.h"

static const char *const names[] = {
    "XMSS-SHA2_1_192_w16",        "XMSS-SHA2_4_256_w16",      "XMSS-SHA2_5_192_w16",
    "XMSS-SHA2_7_192_w16",        "XMSS-SHAKE_3_512_w256",    "XMSSMT-SHA2_4/2_192_w256",
    "XMSSMT-SHA2_8/2_192_w256",   "XMSSMT-SHA2_9/3_192_w256", "LMS_SHA256_M24_H5_W8",
    "LMS_SHA256_M24_H5_W8_H5_W4",
};

/* Indices and shapes are the subject here, so below the MAC this engine only stirs bytes. */
static void chains(wlf_context *ctx, wlf_chains *batch) {
  if (!batch->derive) return;
  memset(batch->values, (uint8_t)(batch->leaf + 31 * ctx->tree + 101 * ctx->layer),
         batch->count * ctx->params->n);
}

static void nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *jobs, size_t count) {
  size_t n = ctx->params->n;
  for (const wlf_node *node = jobs; node < jobs + count; node++) {
    uint64_t mixed = wlf_load_be64(node->left) * 0x9e3779b97f4a7c15 + wlf_load_be64(node->right);
    mixed += node->left[n - 1] + node->right[n - 1] + tree.leaf + node->index;
    memset(node->parent, (uint8_t)mixed, n);
    wlf_store_be64(node->parent, mixed ^ mixed >> 29);
  }
}

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) {
  wlf_portable_bind(ctx, engine);
  ctx->levels.derives = true, ctx->levels.chains = chains, ctx->levels.nodes = nodes;
  return WLF_OK;
}

static const wlf_engine stirrer = {"stirrer", bind};

static fixture keys[WLF_COUNT(names)];

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  (void)argc, (void)argv;
  for (size_t i = 0; i < WLF_COUNT(names); i++) {
    fixture_open(&keys[i], names[i], &stirrer, WLF_SP800_208, NULL);
  }
  return 0;
}

static bool save(void *saved, const uint8_t *state, size_t size) {
  CHECK(size == ((buffer *)saved)->size);
  memcpy(((buffer *)saved)->bytes, state, size);
  return true;
}

static wlf_status load(fixture *f, buffer state) {
  return wlf_traversal_load(&stirrer, &f->key, f->paths, state.bytes, state.size);
}

/* Returns whether the traversal can now be trusted: it took the genuine state, or none. */
static bool load_edited(input *in, fixture *f, buffer genuine) {
  buffer state = resized(genuine, take_size(in, genuine.size));
  edit(in, state);
  bool resealed = take(in, 1) % 8 != 7 && state.size >= f->key.pub.params.n;
  if (resealed) {
    wlf_context ctx;
    CHECK(wlf_context_init(&ctx, &stirrer, &f->key.pub, &f->key) == WLF_OK);
    wlf_mac_append(&ctx, state.bytes, state.size);
  }
  wlf_status status = load(f, state);
  bool is_genuine = same(state, genuine);
  CHECK(status == WLF_OK ? is_genuine || resealed : status == WLF_ERR_DAMAGED && !is_genuine);
  free(state.bytes);
  return is_genuine || status != WLF_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  input in = {data, data + size};
  fixture f = keys[take(&in, 1) % WLF_COUNT(keys)];
  wlf_paths *cache = f.paths;
  const wlf_params *p = &f.key.pub.params;
  unsigned k = take(&in, 1) % (WLF_MAX_K + 1);
  uint64_t end = UINT64_C(1) << p->h, index = take(&in, 2) % end;

  size_t memory_bytes = wlf_traversal_bytes(p, k), state_bytes = wlf_traversal_state_bytes(p, k);
  buffer memory = {malloc(memory_bytes), memory_bytes}, saved = {malloc(state_bytes), state_bytes};
  CHECK(wlf_traversal_init(&f.paths, memory.bytes, memory.size, &f.key, k,
                           &(wlf_state_store){save, &saved}) == WLF_OK);
  CHECK(wlf_traversal_from_cache(&stirrer, &f.key, f.paths, cache, index) == WLF_OK);
  bool trusted = load_edited(&in, &f, saved);

  for (uint32_t count = 1 + take(&in, 1) % 8; count > 0 && index < end; count--) {
    wlf_status status = fixture_sign(&f, index);
    if (trusted) CHECK(status == WLF_OK && fixture_verify(&f) == WLF_VALID);
    if (status != WLF_OK) {
      CHECK((status == WLF_ERR_INDEX || status == WLF_ERR_FAULT) && fixture_signature_is_zero(&f));
    }
    index += 1 + take(&in, 1);
  }
  CHECK(load(&f, saved) == WLF_OK); /* whatever it saves, it takes back */
  free(memory.bytes), free(saved.bytes);
  return 0;
}
