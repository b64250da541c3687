/* What is particular to SLH-DSA in the core: its two readings, its stream, and its checks. */
#include "core/ots_secret.h"
#include "core/slh_dsa_kernel.h"
#include "core/slh_dsa_sign.h"
#include "engines/portable/portable.h"
#include "tests/support/fixture.h"

static const uint8_t long_context[256] = "context";

/* The cache holds its top two layers. */
static void open_toy(fixture *f, const wlf_engine *engine) {
  wlf_params params = smallest_set(WLF_SLH_DSA_SHA2_128, 4, 16);
  params.d = 4, params.h = 16;
  fixture_open_set(f, params, engine, WLF_SP800_208, NULL);
}

static wlf_status begin(wlf_slh_dsa_signer *signer, fixture *f, const wlf_slh_dsa_mode *mode) {
  memset(f->signature, 0xff, f->size);
  return wlf_slh_dsa_sign_begin(signer, f->engine, &f->key, mode, WLF_DETERMINISTIC, f->signature,
                                f->size);
}

static wlf_status sign_readings(fixture *f, const wlf_slh_dsa_mode *mode, const char *first,
                                const char *second) {
  wlf_slh_dsa_signer signer;
  CHECK(begin(&signer, f, mode) == WLF_OK);
  wlf_slh_dsa_sign_update(&signer, first, strlen(first));
  CHECK(wlf_slh_dsa_sign_again(&signer) == !mode);
  if (second)
    wlf_slh_dsa_sign_update(&signer, second, strlen(second)), wlf_slh_dsa_sign_again(&signer);
  wlf_status status = wlf_slh_dsa_sign_finish(&signer, f->paths);
  CHECK((status != WLF_OK) == fixture_signature_is_zero(f));
  CHECK(wlf_slh_dsa_sign_finish(&signer, f->paths) != WLF_OK);
  return status;
}

static void only_two_readings_that_agree_are_signed(fixture *f) {
  const wlf_slh_dsa_mode prehashed = {.prehash = WLF_PREHASH_SHAKE128};
  CHECK(sign_readings(f, NULL, "message", "message") == WLF_OK && fixture_verify(f) == WLF_VALID);
  CHECK(sign_readings(f, NULL, "message", "massage") == WLF_ERR_CHANGED);
  CHECK(sign_readings(f, NULL, "message", "") == WLF_ERR_CHANGED);
  CHECK(sign_readings(f, NULL, "message", NULL) == WLF_ERR_ARGUMENT);
  CHECK(sign_readings(f, &prehashed, "message", "message") == WLF_ERR_ARGUMENT);
  CHECK(sign_readings(f, &prehashed, "message", NULL) == WLF_OK &&
        fixture_verify(f) == WLF_INVALID);
}

static void a_mode_that_does_not_exist_is_an_error(fixture *f) {
  const wlf_slh_dsa_mode modes[] = {{long_context, 256, WLF_PURE}, {.prehash = (wlf_prehash)2}};
  for (const wlf_slh_dsa_mode *mode = modes; mode < modes + 2; mode++) {
    wlf_slh_dsa_signer signer;
    wlf_verifier verifier;
    CHECK(begin(&signer, f, mode) != WLF_OK && wlf_slh_dsa_sign_finish(&signer, NULL) != WLF_OK);
    CHECK(wlf_slh_dsa_verify_begin(&verifier, f->engine, &f->key.pub, mode, f->signature,
                                   f->size) != WLF_OK);
    CHECK(wlf_verify_finish(&verifier) == WLF_INVALID);
  }
}

static void the_calls_for_a_state_refuse_it_and_its_calls_refuse_theirs(fixture *f) {
  static uint64_t memory[1 << 12];
  wlf_reservation reservation = {.end = 1};
  wlf_slh_dsa_signer signer;
  wlf_paths *paths;
  fixture xmss;
  memcpy(reservation.root, f->key.pub.root, sizeof f->key.pub.root);
  CHECK(wlf_sign(f->engine, &f->key, f->paths, &reservation, "", 0, f->signature, f->size) ==
        WLF_ERR_UNSUPPORTED);
  wlf_counter counter = fixture_counter(f, 0);
  CHECK(wlf_reserve(&reservation, &f->key, &counter, 1) == WLF_ERR_UNSUPPORTED);
  CHECK(wlf_traversal_init(&paths, memory, sizeof memory, &f->key, 0, NULL) == WLF_ERR_UNSUPPORTED);
  fixture_open(&xmss, "XMSS-SHA2_1_256_w4", f->engine, WLF_SP800_208, NULL);
  CHECK(begin(&signer, &xmss, NULL) == WLF_ERR_PARAMS);
  paths = f->paths, f->paths = xmss.paths;
  CHECK(fixture_sign(f, 0) == WLF_ERR_ARGUMENT);
  f->paths = paths;
  fixture_close(&xmss);
}

typedef struct source {
  const uint8_t *at, *end;
  size_t longest;
} source;

static bool read_on(void *user, uint8_t *to, size_t size) {
  source *s = user;
  if (size > (size_t)(s->end - s->at)) return false;
  memcpy(to, s->at, size);
  s->at += size, s->longest = WLF_MAX(s->longest, size);
  return true;
}

static wlf_status verify_stream(const fixture *f, const wlf_slh_dsa_mode *mode, source *s) {
  wlf_signature_stream stream = {.read = read_on, .user = s};
  wlf_verifier verifier;
  wlf_slh_dsa_verify_stream(&verifier, f->engine, &f->key.pub, mode, &stream);
  wlf_verify_update(&verifier, "message", 7);
  CHECK((wlf_verify_finish(&verifier) == WLF_VALID) == (verifier.status == WLF_OK));
  return verifier.status;
}

static void a_stream_is_read_once_in_small_parts_and_all_of_it_counts(fixture *f) {
  const wlf_slh_dsa_mode mode = {long_context, 255, WLF_PREHASH_SHA512};
  CHECK(wlf_slh_dsa_sign(f->engine, &f->key, NULL, &mode, long_context, "message", 7, f->signature,
                         f->size) == WLF_OK);
  source whole = {f->signature, f->signature + f->size, 0}, s = whole;
  CHECK(verify_stream(f, &mode, &s) == WLF_OK && s.at == s.end &&
        s.longest <= 16 * WLF_MIN(WLF_BATCH, 35));
  CHECK(verify_stream(f, NULL, (s = whole, &s)) == WLF_ERR_MISMATCH);
  for (size_t at = 0; at < f->size; at += 16) {
    CHECK(verify_stream(f, &mode, &(source){f->signature, f->signature + at, 0}) == WLF_ERR_LENGTH);
    f->signature[at] ^= 1;
    CHECK(verify_stream(f, &mode, (s = whole, &s)) == WLF_ERR_MISMATCH);
    f->signature[at] ^= 1;
  }
}

/* An engine that spoils one hash: the one with this number, among those of one layer and type. */
static struct {
  uint8_t layer, type;
  long seen, spoilt;
} fault = {.spoilt = -1};

static void absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state, const uint8_t *blocks,
                   size_t count) {
  wlf_sha256_absorb(ctx, hash, state, blocks, count);
  bool is_aimed_at = ctx->has_prefix && blocks[0] == fault.layer &&
                     memcmp(blocks + 1, "\0\0\0\0\0", 6) == 0 && blocks[9] == fault.type;
  if (is_aimed_at && fault.seen++ == fault.spoilt) state->sha256[0] ^= 1;
}

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) {
  (void)engine;
  ctx->levels = (wlf_levels){.absorb = absorb};
  return WLF_OK;
}

static const wlf_engine erring = {"erring", bind};

/* Three layers of two leaves, so that a signature costs little. */
static void no_fault_in_any_layer_or_in_fors_lets_a_signature_leave(void) {
  fixture f;
  fixture_open_set(&f, smallest_set(WLF_SLH_DSA_SHA2_128, 1, 16), &erring, WLF_SP800_208, NULL);
  uint8_t right[4096];
  f.paths = NULL;
  CHECK(fixture_sign(&f, 0) == WLF_OK && f.size <= sizeof right);
  memcpy(right, f.signature, f.size);
  for (fault.layer = 0; fault.layer < 3; fault.layer++) {
    for (fault.type = WLF_WOTS_HASH; fault.type <= WLF_FORS_PRF; fault.type++) {
      fault.seen = 0, fault.spoilt = -1;
      CHECK(fixture_sign(&f, 0) == WLF_OK);
      long total = fault.seen, noticed = 0, tried = 0;
      bool is_fors = fault.type >= WLF_FORS_TREE && fault.type != WLF_WOTS_PRF;
      CHECK((total > 0) == (!is_fors || fault.layer == 0));
      for (; tried * (1 + total / 12) < total; tried++) {
        fault.seen = 0, fault.spoilt = tried * (1 + total / 12);
        wlf_status status = fixture_sign(&f, 0);
        noticed += status == WLF_ERR_FAULT;
        CHECK(status == WLF_OK ? memcmp(right, f.signature, f.size) == 0
                               : fixture_signature_is_zero(&f));
      }
      /* The top tree's first root is signed by nothing, so a fault there can be harmless. */
      CHECK(noticed == tried || (fault.layer == 2 && noticed >= tried / 2));
    }
  }
  fixture_close(&f);
}

/* This is what the check is for. */
static void unchecked_a_fault_gives_a_second_valid_signature(void) {
  fixture f;
  wlf_context ctx;
  uint8_t digest[64] = {0}, right[4096], node[16];
  fixture_open_set(&f, smallest_set(WLF_SLH_DSA_SHA2_128, 1, 16), &erring, WLF_SP800_208, NULL);
  CHECK(wlf_context_init(&ctx, &erring, &f.key.pub, &f.key) == WLF_OK && f.size <= sizeof right);
  fault.layer = 1, fault.type = WLF_WOTS_PK, fault.spoilt = -1;
  wlf_slh_dsa_sign_digest(&ctx, NULL, digest, right, false);
  fault.seen = 0, fault.spoilt = 1; /* the leaf beside the one that signs */
  wlf_slh_dsa_sign_digest(&ctx, NULL, digest, f.signature, false);

  const wlf_shape middle = wlf_shape_at(ctx.params, 1), top = wlf_shape_at(ctx.params, 2);
  CHECK(memcmp(right + top.at, f.signature + top.at, top.path_at) != 0);
  wlf_enter_tree(&ctx, 0, 0);
  wlf_leaves(&ctx, 0, 2, digest);
  wlf_nodes(&ctx, WLF_MERKLE_TREE, &(wlf_node){digest, digest + 16, node, 0, 0}, 1);
  wlf_enter_tree(&ctx, 1, 0), wlf_follow_layer(&ctx, 0, f.signature + middle.at, node);
  wlf_enter_tree(&ctx, 2, 0), wlf_follow_layer(&ctx, 0, f.signature + top.at, node);
  CHECK(memcmp(node, f.key.pub.root, 16) == 0);
  fixture_close(&f);
}

static void a_flipped_bit_in_the_cache_gives_the_right_signature_or_none(fixture *f) {
  uint8_t right[4096], *memory = f->memory, *root = NULL;
  CHECK(fixture_sign(f, 0) == WLF_OK && f->size <= sizeof right);
  memcpy(right, f->signature, f->size);
  const uint8_t *last_node = right + f->size - 16;
  for (size_t at = 0; at + 16 <= wlf_cache_bytes(&f->key.pub.params); at += 8) {
    if (memcmp(memory + at, last_node, 16) == 0) root = memory + at;
  }
  CHECK(root);
  *root ^= 1;
  CHECK(fixture_sign(f, 0) == WLF_ERR_FAULT && fixture_signature_is_zero(f));
  *root ^= 1;
  wlf_paths *cache = f->paths;
  f->paths = NULL;
  CHECK(fixture_sign(f, 0) == WLF_OK && memcmp(right, f->signature, f->size) == 0);
  f->paths = cache;
}

int main(void) {
  fixture f;
  open_toy(&f, wlf_engine_portable());
  only_two_readings_that_agree_are_signed(&f);
  a_mode_that_does_not_exist_is_an_error(&f);
  the_calls_for_a_state_refuse_it_and_its_calls_refuse_theirs(&f);
  a_stream_is_read_once_in_small_parts_and_all_of_it_counts(&f);
  a_flipped_bit_in_the_cache_gives_the_right_signature_or_none(&f);
  fixture_close(&f);
  no_fault_in_any_layer_or_in_fors_lets_a_signature_leave();
  unchecked_a_fault_gives_a_second_valid_signature();
}
