/* BDS against the node cache. */
#include "core/merkle_paths.h"
#include "engines/portable/portable.h"
#include "tests/support/fixture.h"

/* The trees' shapes are the subject here, so this engine's leaves are single hashes. */
static unsigned leaves_built, faulty_leaf;

static void leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out) {
  for (uint32_t i = 0; i < count; i++, out += ctx->params->n) {
    if (ctx->layer > 0) {
      wlf_secret(ctx)->leaf(ctx, first + i, out); /* a link must verify */
    } else {
      wlf_secret(ctx)->secrets(ctx, &(wlf_chains){first + i, .count = 1, .values = out});
    }
    if (++leaves_built == faulty_leaf) out[0] ^= 1;
  }
}

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) {
  wlf_portable_bind(ctx, engine);
  ctx->levels.leaves = leaves;
  return WLF_OK;
}

static const wlf_engine quick = {"quick", bind};

typedef struct traverser {
  fixture f; /* its paths are the traversal's */
  wlf_paths *cache;
  unsigned k, saves;
  bool saving_fails;
  void *memory;
  uint8_t *saved, *expected;
  size_t state_bytes;
} traverser;

static bool save(void *user, const uint8_t *state, size_t size) {
  traverser *w = user;
  CHECK(size == w->state_bytes);
  if (!w->saving_fails) memcpy(w->saved, state, size), w->saves++;
  return !w->saving_fails;
}

static void forget(traverser *w) {
  size_t size = wlf_traversal_bytes(&w->f.key.pub.params, w->k);
  memset(w->memory, 0xa5, size);
  CHECK(wlf_traversal_init(&w->f.paths, w->memory, size, &w->f.key, w->k,
                           &(wlf_state_store){save, w}) == WLF_OK);
}

static wlf_status reload(traverser *w) {
  forget(w);
  return wlf_traversal_load(&quick, &w->f.key, w->f.paths, w->saved, w->state_bytes);
}

static wlf_status advance(traverser *w, uint64_t index) {
  return wlf_traversal_advance(&quick, &w->f.key, w->f.paths, index);
}

static void traverser_open(traverser *w, const char *name, unsigned k) {
  *w = (traverser){.k = k};
  fixture_open(&w->f, name, &quick, WLF_SP800_208, NULL);
  w->cache = w->f.paths;
  w->state_bytes = wlf_traversal_state_bytes(&w->f.key.pub.params, k);
  CHECK((w->memory = malloc(wlf_traversal_bytes(&w->f.key.pub.params, k))));
  CHECK((w->saved = malloc(w->state_bytes)) && (w->expected = malloc(w->f.size)));
  forget(w);
}

static void traverser_close(traverser *w) {
  free(w->memory), free(w->saved), free(w->expected);
  fixture_close(&w->f);
}

/* Returns the leaves that the traversal built for it. */
static unsigned check_path(traverser *w, uint64_t index) {
  wlf_context ctx;
  CHECK(wlf_context_init(&ctx, &quick, &w->f.key.pub, &w->f.key) == WLF_OK);
  memset(w->expected, 0, w->f.size), memset(w->f.signature, 0, w->f.size);
  w->cache->path(w->cache, &ctx, index, w->expected);
  unsigned before = leaves_built;
  w->f.paths->path(w->f.paths, &ctx, index, w->f.signature);
  CHECK(ctx.status == WLF_OK && memcmp(w->f.signature, w->expected, w->f.size) == 0);
  return leaves_built - before;
}

static void every_path_matches_with_a_reload_at_each_step(const char *name, unsigned k) {
  traverser w;
  traverser_open(&w, name, k);
  const wlf_params *p = &w.f.key.pub.params;
  wlf_private_key made = w.f.key;
  memset(made.pub.root, 0, sizeof made.pub.root);
  CHECK(wlf_keygen(&quick, &made, w.f.paths) == WLF_OK);
  CHECK(memcmp(made.pub.root, w.f.key.pub.root, p->n) == 0 && advance(&w, 0) == WLF_OK);
  unsigned most = p->d * ((p->tree_height - WLF_MIN(k, p->tree_height) + 1u) / 2 + 3) - 2;
  for (uint64_t index = 0; index >> p->h == 0; index++) {
    CHECK(reload(&w) == WLF_OK && check_path(&w, index) <= most);
  }
  CHECK(advance(&w, UINT64_C(1) << p->h) == WLF_ERR_INDEX && advance(&w, 0) == WLF_ERR_INDEX);
  traverser_close(&w);
}

static void a_state_from_the_cache_goes_on_from_any_index(const char *name, unsigned k,
                                                          uint64_t stride) {
  traverser w;
  traverser_open(&w, name, k);
  uint64_t end = UINT64_C(1) << w.f.key.pub.params.h;
  for (uint64_t first = end > 1024 ? stride : 0; first < end; first += stride) {
    CHECK(wlf_traversal_from_cache(&quick, &w.f.key, w.f.paths, w.cache, first) == WLF_OK);
    CHECK(reload(&w) == WLF_OK && check_path(&w, first) == 0);
    for (uint64_t index = first + 1; index < end; index++) check_path(&w, index);
  }
  traverser_close(&w);
}

static void any_number_of_indices_can_be_skipped(void) {
  traverser w;
  traverser_open(&w, "XMSSMT-SHA2_8/2_192_w4", 2);
  for (uint64_t gap = 2; gap < 100; gap *= 3) {
    forget(&w);
    for (uint64_t index = gap; index < 256; index += 3 * gap) {
      check_path(&w, index), check_path(&w, WLF_MIN(index + gap, 255));
    }
  }
  traverser_close(&w);
}

static void a_changed_or_foreign_state_is_refused(void) {
  traverser w;
  traverser_open(&w, "XMSS-SHA2_5_256_w4", 2);
  CHECK(advance(&w, 11) == WLF_OK);
  for (size_t i = 0; i < w.state_bytes; i++) {
    w.saved[i] ^= 0x10;
    CHECK(reload(&w) == WLF_ERR_DAMAGED);
    w.saved[i] ^= 0x10;
  }
  CHECK(wlf_traversal_load(&quick, &w.f.key, w.f.paths, w.saved, w.state_bytes - 1) ==
        WLF_ERR_DAMAGED);
  w.f.key.sk_prf[0] ^= 1;
  CHECK(reload(&w) == WLF_ERR_DAMAGED);
  w.f.key.sk_prf[0] ^= 1;
  check_path(&w, 3); /* from the seeds */
  CHECK(wlf_traversal_advance(&quick, &w.f.key, w.cache, 4) == WLF_ERR_ARGUMENT);
  traverser_close(&w);
}

static void no_link_leaves_before_it_is_saved(void) {
  traverser w;
  traverser_open(&w, "XMSSMT-SHA2_4/2_192_w4", 0);
  CHECK(advance(&w, 3) == WLF_OK);
  w.saving_fails = true;
  for (int i = 0; i < 2; i++) {
    CHECK(fixture_sign(&w.f, 4) == WLF_ERR_STORAGE && fixture_signature_is_zero(&w.f));
  }
  w.saving_fails = false, w.saves = 0;
  CHECK(fixture_sign(&w.f, 5) == WLF_OK && w.saves == 1);
  traverser_close(&w);
}

static void a_faulty_lower_root_is_never_signed(void) {
  traverser w;
  traverser_open(&w, "XMSSMT-SHA2_4/2_192_w4", 0);
  unsigned caught = 0;
  for (unsigned fault = 1; fault <= 12; fault++) {
    forget(&w);
    CHECK(advance(&w, 0) == WLF_OK);
    faulty_leaf = leaves_built + fault;
    for (uint64_t index = 1; index <= 4; index++) {
      if (advance(&w, index) == WLF_OK) continue;
      caught++;
      break;
    }
    faulty_leaf = 0;
    forget(&w);
    if (wlf_traversal_claimed_index(w.saved) == 4) CHECK(reload(&w) == WLF_OK);
    check_path(&w, 4);
  }
  CHECK(caught >= 6); /* the next tree's last three leaves, in either pass */
  traverser_close(&w);
}

static void the_macros_give_the_sizes(const wlf_params *p) {
  unsigned h = p->h, d = p->d, log_w = p->log_w;
  CHECK(WLF_SIGNATURE_BYTES(p->family, h, d, log_w) == wlf_signature_bytes(p));
  CHECK(WLF_PUBLIC_KEY_BYTES(p->family) == wlf_public_key_bytes(p));
  for (unsigned k = 0; k <= WLF_MAX_K; k++) {
    size_t spare = WLF_TRAVERSAL_BYTES(p->family, h, d, log_w, k) - wlf_traversal_bytes(p, k);
    CHECK(spare < 64);
  }
}

int main(void) {
  wlf_params standard;
  for (unsigned i = 0; wlf_params_standard(&standard, i) == WLF_OK; i++) {
    the_macros_give_the_sizes(&standard);
  }
  for (unsigned i = 0; wlf_lms_params_standard(&standard, i) == WLF_OK; i++) {
    unsigned d = 1 + i % WLF_MAX_LEVELS;
    CHECK(wlf_params_make(&standard, standard.family, d * standard.h, d, 1u << standard.log_w) ==
          WLF_OK);
    the_macros_give_the_sizes(&standard);
  }
  for (unsigned h = 1; h <= 10; h++) {
    char name[WLF_NAME_BYTES];
    snprintf(name, sizeof name, "XMSS-SHA2_%u_192_w4", h);
    for (unsigned k = 0; k <= WLF_MIN(h + 1, 5); k++) {
      if (h < 9 || k == 2 || k == 3) every_path_matches_with_a_reload_at_each_step(name, k);
      if (h == 5 || h == 6) a_state_from_the_cache_goes_on_from_any_index(name, k, 1);
    }
  }
  every_path_matches_with_a_reload_at_each_step("XMSSMT-SHA2_8/2_192_w4", 2);
  every_path_matches_with_a_reload_at_each_step("XMSSMT-SHA2_6/3_256_w4", 0);
  every_path_matches_with_a_reload_at_each_step("XMSS-SHAKE_3_512_w4", 2);
  a_state_from_the_cache_goes_on_from_any_index("XMSSMT-SHA2_6/3_192_w4", 1, 23);
  every_path_matches_with_a_reload_at_each_step("LMS_SHA256_M24_H10_W2", 2);
  every_path_matches_with_a_reload_at_each_step("LMS_SHA256_M24_H5_W2_H5_W1", 2);
  a_state_from_the_cache_goes_on_from_any_index("LMS_SHA256_M24_H5_W1_H10_W2", 3, 30700);
  any_number_of_indices_can_be_skipped();
  a_changed_or_foreign_state_is_refused();
  no_link_leaves_before_it_is_saved();
  a_faulty_lower_root_is_never_signed();
}
