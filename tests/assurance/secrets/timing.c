/* Runs under valgrind with SK_SEED and SK_PRF marked undefined, so that it reports any branch or
 * address that depends on them.
 *
 * The library is linked unchanged. The linker's --wrap puts the functions below around the
 * places where a value that comes from a secret becomes public, and only there is it defined. */
#include <valgrind/memcheck.h>

#include "core/lms_hash.h"
#include "core/mac.h"
#include "core/merkle_treehash.h"
#include "core/ots_secret.h"
#include "core/slh_dsa_kernel.h"
#include "tests/assurance/secrets/engines.h"

#ifdef MODELLED
#include "tests/engines/modelled.h"
#endif

#define WRAP(type, name, ...)      \
  type __real_##name(__VA_ARGS__); \
  type __wrap_##name(__VA_ARGS__); \
  type __wrap_##name(__VA_ARGS__)

/* Its being undefined until now shows that valgrind has followed the secret all the way. */
static void publish(void *value, size_t size) {
  uint8_t undefined_bits;
  CHECK(VALGRIND_GET_VBITS(value, &undefined_bits, 1) == 1 && undefined_bits != 0);
  VALGRIND_MAKE_MEM_DEFINED(value, size);
}

WRAP(void, wlf_leaves, wlf_context *ctx, uint32_t first, size_t count, uint8_t *out) {
  __real_wlf_leaves(ctx, first, count, out);
  publish(out, count * ctx->params->n);
}

WRAP(void, wlf_ots_sign, wlf_context *ctx, uint32_t leaf, const uint8_t *digest, uint8_t *out) {
  __real_wlf_ots_sign(ctx, leaf, digest, out);
  publish(out + ctx->shape.values_at, (size_t)ctx->shape.len * ctx->params->n);
}

/* The randomiser is in the signature by now, and in the state of the message's hash. */
WRAP(void, wlf_paths_finish_signature, wlf_context *ctx, wlf_signer *signer, wlf_paths *paths) {
  if (ctx->params->scheme != WLF_HSS)
    publish(signer->signature + ctx->params->index_bytes, ctx->params->n);
  VALGRIND_MAKE_MEM_DEFINED(&signer->message, sizeof signer->message);
  __real_wlf_paths_finish_signature(ctx, signer, paths);
}

/* A leaf's C and a lower tree's I go into the signature. */
WRAP(void, wlf_lms_hash, wlf_context *ctx, const uint8_t *identifier, uint32_t number, unsigned tag,
     const uint8_t *first, size_t first_size, const uint8_t *second, uint8_t *out) {
  __real_wlf_lms_hash(ctx, identifier, number, tag, first, first_size, second, out);
  bool is_mac_key = number == UINT32_MAX;
  if ((tag == WLF_D_RANDOMISER || tag == WLF_D_LOWER_I) && !is_mac_key)
    publish(out, ctx->params->n);
}

WRAP(const uint8_t *, wlf_lms_identifier, wlf_context *ctx) {
  const uint8_t *identifier = __real_wlf_lms_identifier(ctx);
  VALGRIND_MAKE_MEM_DEFINED(identifier, WLF_LMS_I_BYTES);
  return identifier;
}

/* SLH-DSA's paths and roots, the FORS secrets that a signature shows, and R. */
WRAP(void, wlf_treehash, wlf_context *ctx, wlf_tree_id tree, wlf_leaf_builder *build, uint32_t leaf,
     uint32_t height, uint8_t *path, uint8_t *root) {
  __real_wlf_treehash(ctx, tree, build, leaf, height, path, root);
  if (tree.type != WLF_FORS_TREE) return;
  publish(root, ctx->params->n);
  if (path) publish(path, height * ctx->params->n);
}

WRAP(void, wlf_fors_key_from_signature, wlf_context *ctx, const uint8_t *digest, uint8_t *signature,
     uint8_t *key) {
  publish(signature + ctx->params->n, ctx->params->fors.k * wlf_fors_tree_bytes(ctx->params));
  __real_wlf_fors_key_from_signature(ctx, digest, signature, key);
}

static wlf_slh_dsa_signer stateless_signer;

WRAP(void, wlf_hash_finish, wlf_context *ctx, wlf_hash_stream *stream, uint8_t *digest) {
  __real_wlf_hash_finish(ctx, stream, digest);
  if (stream == &stateless_signer.prf) publish(digest, ctx->params->n);
}

static wlf_status sign(fixture *f) {
  if (!wlf_is_stateless(&f->key.pub.params)) return fixture_sign(f, 1);
  wlf_slh_dsa_sign_begin(&stateless_signer, f->engine, &f->key, NULL, WLF_DETERMINISTIC,
                         f->signature, f->size);
  do {
    wlf_slh_dsa_sign_update(&stateless_signer, "message", 7);
  } while (wlf_slh_dsa_sign_again(&stateless_signer));
  return wlf_slh_dsa_sign_finish(&stateless_signer, f->paths);
}

WRAP(void, wlf_mac_append, wlf_context *ctx, uint8_t *bytes, size_t size) {
  __real_wlf_mac_append(ctx, bytes, size);
  publish(bytes + size - ctx->params->n, ctx->params->n);
}

WRAP(bool, wlf_mac_matches, wlf_context *ctx, const uint8_t *bytes, size_t size) {
  bool matches = __real_wlf_mac_matches(ctx, bytes, size);
  publish(&matches, sizeof matches);
  return matches;
}

static uint8_t saved[1 << 14];

static bool save(void *user, const uint8_t *state, size_t size) {
  (void)user;
  return size <= sizeof saved && memcpy(saved, state, size);
}

static void open_secret(fixture *f, const wlf_engine *engine, wlf_params params,
                        wlf_derivation derivation) {
  uint8_t seeds[3 * WLF_MAX_N] = {0};
  size_t cache_bytes = wlf_cache_bytes(&params);
  *f = (fixture){.engine = engine, .size = wlf_signature_bytes(&params)};
  CHECK((f->memory = malloc(cache_bytes)) && (f->signature = malloc(f->size)));
  CHECK(wlf_private_key_init(&f->key, &params, derivation, seeds, wlf_seed_bytes(&params)) ==
        WLF_OK);
  VALGRIND_MAKE_MEM_UNDEFINED(f->key.sk_seed, params.n);
  VALGRIND_MAKE_MEM_UNDEFINED(f->key.sk_prf, params.n);
  CHECK(wlf_cache_init(&f->paths, f->memory, cache_bytes, &f->key, NULL) == WLF_OK);
  CHECK(wlf_keygen(engine, &f->key, f->paths) == WLF_OK);
}

static void sign_from_the_cache(const wlf_engine *engine, wlf_params params,
                                wlf_derivation derivation) {
  fixture f;
  open_secret(&f, engine, params, derivation);
  CHECK(sign(&f) == WLF_OK && fixture_verify(&f) == WLF_VALID);
  fixture_close(&f);
}

static void sign_as_a_device(const wlf_engine *engine, wlf_family family, unsigned h) {
  static uint64_t memory[sizeof saved / 4];
  uint8_t encoded[256];
  wlf_params params;
  fixture f;
  CHECK(wlf_params_make(&params, family, h, 2, 4) == WLF_OK);
  open_secret(&f, engine, params, WLF_SP800_208);
  wlf_device_key stored = {f.key, .end = 4};
  CHECK(wlf_device_key_encode(engine, &stored, encoded, wlf_device_key_bytes(&params)) == WLF_OK);
  CHECK(wlf_device_key_decode(engine, &stored, encoded, sizeof encoded) == WLF_OK);

  wlf_state_store store = {save, NULL};
  CHECK(wlf_traversal_init(&f.paths, memory, sizeof memory, &f.key, 0, &store) == WLF_OK);
  for (uint64_t index = 1; index <= 2; index++) {
    CHECK(fixture_sign(&f, index) == WLF_OK && fixture_verify(&f) == WLF_VALID);
    size_t size = wlf_traversal_state_bytes(&params, 0);
    CHECK(wlf_traversal_load(engine, &f.key, f.paths, saved, size) == WLF_OK);
  }
  fixture_close(&f);
}

/* An engine with both mistakes, for showing that they are seen. */
static void leaky_absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state,
                         const uint8_t *blocks, size_t count) {
  static volatile uint8_t table[256];
  if (blocks[32] & 1) table[0]++;
  table[blocks[32]]++;
  wlf_sha256_absorb(ctx, hash, state, blocks, count);
}

static wlf_status leaky_bind(wlf_context *ctx, const wlf_engine *engine) {
  (void)engine;
  ctx->levels.absorb = leaky_absorb;
  return WLF_OK;
}

int main(int argc, char **argv) {
  const wlf_engine *engine;
  if (argc > 1 && strcmp(argv[1], "leaky") == 0) {
    engine = &(wlf_engine){"leaky", leaky_bind};
    sign_from_the_cache(engine, filling_set(engine, WLF_SHA2_256), WLF_SP800_208);
    return 0;
  }
#ifdef MODELLED /* valgrind has no SHA instructions */
  for (wlf_family family = 0; family < WLF_FAMILIES; family++) {
    if (modelled_builds[family])
      sign_from_the_cache(&modelled, filling_set(&modelled, family), WLF_SP800_208);
  }
  puts(wlf_engine_name(&modelled));
  return 0;
#endif
  for (size_t position = 0; (engine = next_engine(&position));) {
    for (wlf_family family = 0; family < WLF_FAMILIES; family++) {
      if (is_repeated(engine, family)) continue;
      sign_from_the_cache(engine, filling_set(engine, family), WLF_SP800_208);
    }
    sign_from_the_cache(engine, filling_set(wlf_engine_portable(), WLF_SHA2_256), WLF_LEGACY);
    sign_as_a_device(engine, WLF_SHA2_256, 2);
    sign_as_a_device(engine, WLF_LMS_SHA256_M24, 10);
    puts(wlf_engine_name(engine));
  }
  return 0;
}
