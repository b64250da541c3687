/* The node cache of XMSS^MT, with a store that can fail and an engine that can err. */
#include "core/context.h"
#include "tests/support/fixture.h"

static const char NAME[] = "XMSSMT-SHA2_6/2_256_w4";

static struct {
  wlf_item item;
  uint8_t data[5400];
} stored[64];
static size_t stored_count, links;
static bool links_fail;

static uint8_t *find(const wlf_item *item) {
  for (size_t i = 0; i < stored_count; i++) {
    const wlf_item *at = &stored[i].item;
    if (at->kind == item->kind && at->layer == item->layer && at->tree == item->tree &&
        at->chunk == item->chunk) {
      return stored[i].data;
    }
  }
  return NULL;
}

static wlf_status load(void *user, const wlf_item *item, uint8_t *data, size_t size) {
  (void)user;
  if (!find(item)) return WLF_ERR_ABSENT;
  memcpy(data, find(item), size);
  return WLF_OK;
}

static wlf_status save(void *user, const wlf_item *item, const uint8_t *data, size_t size) {
  (void)user;
  if (item->kind == WLF_ITEM_LINK && links_fail) return WLF_ERR_STORAGE;
  CHECK(!find(item) && stored_count < 64 && size <= sizeof stored[0].data);
  links += item->kind == WLF_ITEM_LINK;
  stored[stored_count].item = *item;
  memcpy(stored[stored_count++].data, data, size);
  return WLF_OK;
}

static const wlf_store store = {load, save, NULL};

/* The portable engine, which spoils the hash that it is told to. */
static long hashes, spoilt = -1;
static wlf_levels honest;

static void absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, const uint8_t *blocks,
                   size_t count) {
  honest.absorb(ctx, hash, state, blocks, count);
  if (hashes++ == spoilt) state->sha256[0] ^= 1;
}

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) {
  wlf_status status = wlf_engine_portable()->bind(ctx, engine);
  honest = ctx->levels;
  ctx->levels.absorb = absorb;
  return status;
}

static const wlf_engine erring = {"erring", bind};

static void start_afresh(fixture *f) {
  stored_count = links = 0;
  fixture_open(f, NAME, &erring, WLF_SP800_208, &store);
}

static void reloading_at_every_step_changes_nothing(void) {
  fixture kept, reloaded;
  fixture_open(&kept, NAME, &erring, WLF_SP800_208, NULL);
  start_afresh(&reloaded);
  for (uint64_t index = 0; index < 64; index++) {
    fixture_close(&reloaded);
    fixture_open(&reloaded, NAME, &erring, WLF_SP800_208, &store);
    CHECK(fixture_sign(&kept, index) == WLF_OK && fixture_sign(&reloaded, index) == WLF_OK);
    CHECK(fixture_verify(&kept) == WLF_VALID && links == index / 8 + 1);
    CHECK(memcmp(kept.signature, reloaded.signature, kept.size) == 0);
  }
  fixture_close(&kept);
  fixture_close(&reloaded);
}

static void a_link_that_is_not_stored_is_not_used(void) {
  fixture f;
  start_afresh(&f);
  links_fail = true;
  for (uint64_t index = 1; index < 3; index++) {
    CHECK(fixture_sign(&f, index) == WLF_ERR_STORAGE && fixture_signature_is_zero(&f));
  }
  links_fail = false;
  CHECK(fixture_sign(&f, 3) == WLF_OK && fixture_verify(&f) == WLF_VALID && links == 1);
  fixture_close(&f);
}

/* Returns whether the fault was noticed. Either way, only the true link may ever be stored. */
static bool survives_a_fault_at(long position, const uint8_t *expected) {
  fixture f;
  start_afresh(&f);
  hashes = 0, spoilt = position;
  wlf_status status = wlf_cache_prepare(f.engine, &f.key, f.paths, 0);
  spoilt = -1;
  CHECK(status == WLF_OK || (status == WLF_ERR_FAULT && links == 0));
  CHECK(fixture_sign(&f, 0) == WLF_OK && memcmp(f.signature, expected, f.size) == 0);
  fixture_close(&f);
  return status == WLF_ERR_FAULT;
}

static void a_faulty_lower_root_is_never_signed(void) {
  fixture f;
  start_afresh(&f);
  hashes = 0;
  CHECK(wlf_cache_prepare(f.engine, &f.key, f.paths, 0) == WLF_OK);
  long total = hashes, noticed = 0;
  CHECK(fixture_sign(&f, 0) == WLF_OK);
  for (long i = 0; i < 40; i++) noticed += survives_a_fault_at(total * i / 40, f.signature);
  CHECK(noticed >= 35);
  fixture_close(&f);
}

static void reopen(fixture *f) {
  size_t size = wlf_cache_bytes(&f->key.pub.params);
  CHECK(wlf_cache_init(&f->paths, f->memory, size, &f->key, &store) == WLF_OK);
}

/* The store has a bit wrong in each item that it holds, in turn. An item starts with a tree's root,
 * or with a link's first field. */
static void a_stored_item_must_lead_to_the_keys_root(const char *name, size_t items) {
  fixture f;
  stored_count = 0;
  fixture_open(&f, name, &erring, WLF_SP800_208, &store);
  CHECK(wlf_cache_prepare(f.engine, &f.key, f.paths, 0) == WLF_OK && stored_count == items);
  for (size_t i = 0; i < items; i++) {
    bool is_top = i == 0, is_needed = !is_top || items == 1;
    stored[i].data[0] ^= 1, reopen(&f);
    if (is_top) CHECK(wlf_keygen(f.engine, &f.key, f.paths) == WLF_ERR_DAMAGED);
    for (int again = 0; again < 2; again++) {
      CHECK(fixture_sign(&f, is_needed ? 0 : 1u << f.key.pub.params.tree_height) ==
                WLF_ERR_DAMAGED &&
            fixture_signature_is_zero(&f));
    }
    stored[i].data[0] ^= 1;
  }
  reopen(&f);
  CHECK(fixture_sign(&f, 0) == WLF_OK && fixture_verify(&f) == WLF_VALID);
  fixture_close(&f);
}

static void a_rebuilt_top_tree_with_another_root_is_not_stored(void) {
  fixture f;
  fixture_open(&f, "XMSS-SHA2_3_256_w4", &erring, WLF_SP800_208, NULL);
  stored_count = 0, f.key.sk_seed[0] ^= 1, reopen(&f);
  CHECK(fixture_sign(&f, 0) == WLF_ERR_FAULT && stored_count == 0);
  fixture_close(&f);
}

int main(void) {
  a_stored_item_must_lead_to_the_keys_root("XMSS-SHA2_3_256_w4", 1);
  a_stored_item_must_lead_to_the_keys_root(NAME, 3);
  a_stored_item_must_lead_to_the_keys_root("LMS_SHA256_M24_H5_W2_H5_W2", 3);
  a_rebuilt_top_tree_with_another_root_is_not_stored();
  reloading_at_every_step_changes_nothing();
  a_link_that_is_not_stored_is_not_used();
  a_faulty_lower_root_is_never_signed();
}
