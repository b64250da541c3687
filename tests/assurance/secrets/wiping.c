/* No operation leaves a secret on the stack, or in an object that it was given.
 *
 * Each operation runs on a stack of its own, which is then read as words. To learn which of those
 * are secret, it runs again on an engine that watches all that the hash takes and gives while it
 * works on a seed or a chain. So it finds midstates and masked values too, in either byte order,
 * and however an engine spreads them over its lanes. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>

#include "core/lms_kernel.h"
#include "core/ots_secret.h"
#include "core/slh_dsa_kernel.h"
#include "core/xmss_hash.h"
#include "tests/assurance/secrets/engines.h"

enum {
  STACK_BYTES = 1 << 18,
  CHANCE = 2 /* this many of one hash's words may match by chance */
};

/* All that the library can write to, but for the key and the signature. */
static struct {
  _Alignas(4096) uint8_t stack[STACK_BYTES];
  uint64_t cache[1 << 12], traversal[1 << 11];
  wlf_signer signer;
  wlf_slh_dsa_signer stateless_signer;
  wlf_reservation reservation;
} memory;

/* ---- What was left behind, as a sorted list of words ---- */

static uint32_t words[sizeof memory / 4];
static bool is_public[WLF_COUNT(words)];
static size_t word_count;
static bool may_be_listed[1 << 16]; /* by a word's low half, which spares most searches */

static int compare(const void *a, const void *b) {
  return (*(const uint32_t *)a > *(const uint32_t *)b) -
         (*(const uint32_t *)a < *(const uint32_t *)b);
}

static uint32_t in_one_order(const void *bytes) {
  return WLF_MIN(wlf_load_be32(bytes), wlf_load_le32(bytes));
}

static void collect(void) {
  size_t count = word_count = 0;
  for (size_t at = 0; at < sizeof memory; at += 4) {
    if ((words[count] = in_one_order((uint8_t *)&memory + at)) != 0) count++;
  }
  qsort(words, count, sizeof words[0], compare);
  for (size_t i = 0; i < count; i++) {
    if (i == 0 || words[i] != words[i - 1]) words[word_count++] = words[i];
  }
  memset(is_public, 0, sizeof is_public), memset(may_be_listed, 0, sizeof may_be_listed);
  for (size_t i = 0; i < word_count; i++) may_be_listed[(uint16_t)words[i]] = true;
}

/* Counts the words of `bytes` that were left behind and are not public, or makes them public. */
static unsigned look_up(const void *bytes, size_t size, bool publish) {
  unsigned found = 0;
  for (size_t at = 0; at < size; at += 4) {
    uint32_t word = in_one_order((const uint8_t *)bytes + at);
    if (!may_be_listed[(uint16_t)word]) continue;
    const uint32_t *match = bsearch(&word, words, word_count, sizeof word, compare);
    if (match) found += !(is_public[match - words] |= publish);
  }
  return found;
}

/* ---- The watching engine ---- */

static enum { ALL_IS_PUBLIC, RESULTS_ARE_PUBLIC, COUNTING } pass;
static unsigned most_found;

static wlf_levels plain_levels(wlf_context *ctx) {
  return (wlf_levels){.absorb = wlf_portable_levels(ctx).absorb};
}

/* Any 16 words of SHA-256's schedule give its block back. */
static unsigned look_up_schedule(const uint8_t *block) {
  uint32_t w[64];
  for (int i = 0; i < 16; i++) w[i] = wlf_load_be32(block + 4 * i);
  for (int i = 16; i < 64; i++) {
    uint64_t x = w[i - 15] * UINT64_C(0x100000001), y = w[i - 2] * UINT64_C(0x100000001);
    w[i] = w[i - 16] + w[i - 7] + (uint32_t)(x >> 7 ^ x >> 18 ^ x >> 35) +
           (uint32_t)(y >> 17 ^ y >> 19 ^ y >> 42);
  }
  return look_up(w + 16, sizeof w - 64, pass == ALL_IS_PUBLIC);
}

static void watched_absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state,
                           const uint8_t *blocks, size_t count) {
  for (; count > 0; count--, blocks += wlf_block_bytes(hash)) {
    plain_levels(ctx).absorb(ctx, hash, state, blocks, 1);
    /* SLH-DSA's digest chooses its addresses, so another key's do not show them to be public. */
    bool has_address = wlf_is_stateless(ctx->params) && memcmp(blocks + 1, "\0\0\0", 4) == 0;
    if (has_address) look_up(blocks, WLF_SHORT_ADRS_BYTES & ~3u, true);
    unsigned found = look_up(blocks, wlf_block_bytes(hash), pass == ALL_IS_PUBLIC);
    found += look_up(state, WLF_HASH_STATE_BYTES(hash) & ~3u, pass == ALL_IS_PUBLIC);
    if (hash == WLF_SHA256) found += look_up_schedule(blocks);
    if (pass == COUNTING) most_found = WLF_MAX(most_found, found);
  }
}

static wlf_context *watching(wlf_context *copy, const wlf_context *ctx) {
  *copy = *ctx;
  copy->levels = (wlf_levels){.absorb = watched_absorb};
  return copy;
}

static void keyed(wlf_context *ctx, wlf_function function, const uint8_t *key, const uint8_t *data,
                  size_t size, uint8_t *out) {
  wlf_context inner = *ctx;
  inner.levels = plain_levels(ctx);
  bool on_a_seed = function == WLF_PRF_KEYGEN || (function == WLF_PRF && key != ctx->key->pub_seed);
  wlf_xmss_keyed(on_a_seed ? watching(&inner, ctx) : &inner, function, key, data, size, out);
}

static void chains(wlf_context *ctx, wlf_chains *batch) {
  wlf_context inner;
  watching(&inner, ctx);
  if (batch->from) inner.levels = plain_levels(ctx); /* a signature's values are public */
  wlf_advance_chains(&inner, batch);
  look_up(batch->values, (size_t)batch->count * ctx->params->n, true);
}

/* LMS has no keyed hash. One that derives from SEED is a single block with the step 0xFF, and what
 * it gives is public if it is a C or an I. */
static void absorb_of_lms(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state,
                          const uint8_t *blocks, size_t count) {
  const uint8_t *tag = blocks + WLF_LMS_PREFIX_BYTES - 2;
  bool derives =
      tag[2] == WLF_LMS_DERIVING_STEP && (tag[0] < 2 || tag[0] == 0xff) &&
      blocks[WLF_LMS_PREFIX_BYTES + 1 + ctx->params->n] == (hash == WLF_SHA256 ? 0x80 : 0x1f) &&
      memcmp(blocks + WLF_LMS_I_BYTES, "\0\0\0", 3) == 0;
  if (derives && tag[0] == 0xff && tag[1] != (uint8_t)WLF_D_LOWER_SEED && pass != COUNTING) {
    wlf_hash_state result = *state;
    plain_levels(ctx).absorb(ctx, hash, &result, blocks, 1);
    look_up(&result, ctx->params->n, true);
  }
  (derives ? watched_absorb : plain_levels(ctx).absorb)(ctx, hash, state, blocks, count);
}

/* SLH-DSA's PRFs are told by the seeds in their blocks: SK.prf is there as it is, or padded for
 * HMAC. */
static void absorb_of_slh_dsa(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state,
                              const uint8_t *blocks, size_t count) {
  size_t n = ctx->params->n,
         seed_at = hash == WLF_SHAKE256 ? n + WLF_LONG_ADRS_BYTES : WLF_SHORT_ADRS_BYTES;
  const uint8_t pad = blocks[0] ^ ctx->secret->sk_prf[0];
  bool has_prf_key = pad == 0 || pad == 0x36 || pad == 0x5c;
  for (size_t i = 1; i < n; i++) has_prf_key &= (blocks[i] ^ pad) == ctx->secret->sk_prf[i];
  bool is_secret = has_prf_key || memcmp(blocks + seed_at, ctx->secret->sk_seed, n) == 0;
  (is_secret ? watched_absorb : plain_levels(ctx).absorb)(ctx, hash, state, blocks, count);
}

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) {
  (void)engine;
  ctx->levels = plain_levels(ctx);
  if (ctx->params->scheme == WLF_HSS) ctx->levels.absorb = absorb_of_lms;
  static const wlf_xmss_kernel kernel = {.keyed = keyed};
  ctx->levels.kernel = &kernel, ctx->levels.chains = chains;
  if (wlf_is_stateless(ctx->params))
    ctx->levels.absorb = absorb_of_slh_dsa, ctx->levels.kernel = NULL;
  return WLF_OK;
}

static const wlf_engine watcher = {"watcher", bind};

/* ---- The operations, each on a key that has been generated ---- */

static void *keygen(void *fixture_) {
  fixture *f = fixture_;
  CHECK(wlf_cache_init(&f->paths, memory.cache, sizeof memory.cache, &f->key, NULL) == WLF_OK);
  CHECK(wlf_keygen(f->engine, &f->key, f->paths) == WLF_OK);
  return NULL;
}

static void *begin_signing(void *fixture_) {
  fixture *f = fixture_;
  wlf_counter counter = fixture_counter(f, 1);
  CHECK(wlf_reserve(&memory.reservation, &f->key, &counter, 1) == WLF_OK);
  CHECK(wlf_sign_begin(&memory.signer, f->engine, &f->key, &memory.reservation, f->signature,
                       f->size) == WLF_OK);
  return NULL;
}

static void *sign(void *fixture_) {
  begin_signing(fixture_);
  CHECK(wlf_sign_finish(&memory.signer, ((fixture *)fixture_)->paths) == WLF_OK);
  return NULL;
}

static void *sign_with_no_state(void *fixture_) {
  fixture *f = fixture_;
  wlf_slh_dsa_signer *signer = &memory.stateless_signer;
  wlf_slh_dsa_sign_begin(signer, f->engine, &f->key, NULL, WLF_DETERMINISTIC, f->signature,
                         f->size);
  while (wlf_slh_dsa_sign_again(signer)) continue;
  CHECK(wlf_slh_dsa_sign_finish(signer, f->paths) == WLF_OK);
  return NULL;
}

static bool save(void *user, const uint8_t *state, size_t size) {
  (void)user, (void)state, (void)size;
  return true;
}

static void *save_traversal(void *fixture_) {
  fixture *f = fixture_;
  wlf_paths *paths;
  CHECK(wlf_traversal_init(&paths, memory.traversal, sizeof memory.traversal, &f->key, 0,
                           &(wlf_state_store){save, NULL}) == WLF_OK);
  CHECK(wlf_traversal_from_cache(f->engine, &f->key, paths, f->paths, 1) == WLF_OK);
  return NULL;
}

/* For showing that a mistake is seen. */
static void *forget_a_secret(void *fixture_) {
  fixture *f = fixture_;
  wlf_context ctx;
  uint8_t secret[WLF_MAX_N];
  CHECK(wlf_context_init(&ctx, f->engine, &f->key.pub, &f->key) == WLF_OK);
  wlf_secret(&ctx)->secrets(&ctx, &(wlf_chains){.count = 1, .values = secret});
  return NULL;
}

typedef void *operation(void *fixture);

static void run_on_own_stack(operation *run, fixture *f) {
  pthread_attr_t attributes;
  pthread_t thread;
  CHECK(pthread_attr_init(&attributes) == 0);
  CHECK(pthread_attr_setstack(&attributes, memory.stack, sizeof memory.stack) == 0);
  CHECK(pthread_create(&thread, &attributes, run, f) == 0 && pthread_join(thread, NULL) == 0);
}

static bool leaves_secrets(operation *run, fixture f) {
  memset(&memory, 0, sizeof memory), memset(f.signature, 0, f.size);
  run_on_own_stack(run, &f);
  collect();
  size_t shown = wlf_is_stateless(&f.key.pub.params) ? f.size : f.key.pub.params.n;
  look_up(f.signature + f.key.pub.params.index_bytes, shown, true);

  /* What another key's hashes have too is public: addresses, masks, PUB_SEED. */
  f.engine = &watcher;
  fixture other = f;
  other.key.sk_seed[0] ^= 1, other.key.sk_prf[0] ^= 1;
  for (size_t i = 1; i < WLF_MAX_N; i++) other.key.sk_seed[i] = other.key.sk_prf[i] = (uint8_t)~i;
  pass = ALL_IS_PUBLIC, keygen(&other);
  pass = RESULTS_ARE_PUBLIC, run(&f);
  pass = COUNTING, most_found = 0, run(&f);
  return most_found > CHANCE;
}

/* A kernel that slices its words leaves none that could be found. So the deepest part of the stack
 * that an operation wrote must also be clear, but for the frame of the function that cleared it. */
static bool outgrows_its_scrub(operation *run, fixture f) {
  enum { UNUSED = 0xa5, FRAME = 256 };
  memset(memory.stack, UNUSED, sizeof memory.stack);
  run_on_own_stack(run, &f);
  const uint8_t *deepest = memory.stack;
  while (*deepest == UNUSED) deepest++;
  return memcmp(deepest + FRAME, (const uint8_t[1024]){0}, 1024) != 0;
}

static void *build_leaves(void *fixture_) {
  fixture *f = fixture_;
  wlf_context ctx;
  CHECK(wlf_context_init(&ctx, f->engine, &f->key.pub, &f->key) == WLF_OK);
  wlf_leaves(&ctx, 0, 16, f->signature);
  return NULL;
}

static void *sign_a_digest(void *fixture_) {
  fixture *f = fixture_;
  wlf_context ctx;
  CHECK(wlf_context_init(&ctx, f->engine, &f->key.pub, &f->key) == WLF_OK);
  wlf_ots_sign(&ctx, 0, f->key.pub.root, f->signature);
  return NULL;
}

static int check(const wlf_engine *engine, wlf_params params, wlf_derivation derivation) {
  static const struct {
    const char *name;
    operation *run[2]; /* with a state, and with none */
  } operations[] = {{"keygen", {keygen, keygen}},
                    {"beginning to sign", {begin_signing, NULL}},
                    {"signing", {sign, sign_with_no_state}},
                    {"saving a traversal", {save_traversal, NULL}}};
  char name[WLF_NAME_BYTES];
  fixture f;
  int failures = 0;
  wlf_params_name(&params, name);
  fixture_open_set(&f, params, engine, derivation, NULL);
  for (size_t i = 0; i < WLF_COUNT(operations); i++) {
    operation *run = operations[i].run[wlf_is_stateless(&params)];
    if (!run || !leaves_secrets(run, f)) continue;
    printf("%s, %s: %s left %u secret words\n", engine->name, name, operations[i].name, most_found);
    failures++;
  }
  if (engine == wlf_engine_portable()) {
    CHECK(leaves_secrets(forget_a_secret, f) && outgrows_its_scrub(forget_a_secret, f));
  } else if (derivation == WLF_SP800_208 &&
             (outgrows_its_scrub(build_leaves, f) || outgrows_its_scrub(sign_a_digest, f))) {
    printf("%s, %s: the kernel uses more stack than it clears\n", engine->name, name);
    failures++;
  }
  fixture_close(&f);
  return failures;
}

int main(void) {
  const wlf_engine *engine;
  int failures = 0;
  for (size_t position = 0; (engine = next_engine(&position));) {
    for (wlf_family family = 0; family < WLF_FAMILIES; family++) {
      if (is_repeated(engine, family)) continue;
      failures += check(engine, filling_set(engine, family), WLF_SP800_208);
    }
    failures += check(engine, filling_set(wlf_engine_portable(), WLF_SHA2_256), WLF_LEGACY);
    wlf_params two_levels;
    CHECK(wlf_params_make(&two_levels, WLF_LMS_SHA256_M24, 10, 2, 4) == WLF_OK);
    failures += check(engine, two_levels, WLF_SP800_208);
    puts(wlf_engine_name(engine));
  }
  return failures > 0;
}
