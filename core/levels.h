/* What an engine gives to XMSS.
 *
 * XMSS is a stack of levels: hash, keyed hash, chain and node, leaf, tree. An engine supplies those
 * that it accelerates. For each one that it leaves NULL, the wlf_ function of the same name in
 * engine.h does the work on the level below. */
#ifndef WLF_CORE_LEVELS_H
#define WLF_CORE_LEVELS_H

#include "core/bytes.h"
#include "core/set.h"
#include "winterleaf/engine.h"
#include "winterleaf/key.h"

/* The most chains or nodes in one call: a power of two. It sets how much stack the core takes, and
 * 1 suits an engine with one lane. */
#ifndef WLF_BATCH
#define WLF_BATCH 256
#endif

/* An address, and where its last two words lie. */
enum { WLF_ADRS_BYTES = 32, WLF_ADRS_MINOR = 24, WLF_ADRS_KEY_AND_MASK = 28 };

/* The prefixes that tell the keyed hashes apart. */
typedef enum wlf_function { WLF_F, WLF_H, WLF_H_MSG, WLF_PRF, WLF_PRF_KEYGEN } wlf_function;

typedef enum wlf_adrs_type { WLF_ADRS_OTS, WLF_ADRS_LTREE, WLF_ADRS_TREE } wlf_adrs_type;

/* Words 3 and 4 of an address. Words 0 to 2 are the context's layer and tree. */
typedef struct wlf_site {
  wlf_adrs_type type;
  uint32_t leaf; /* 0 for WLF_ADRS_TREE */
} wlf_site;

typedef struct wlf_chain {
  uint8_t *value;
  uint16_t index;
  uint8_t start, stop;
} wlf_chain;

typedef struct wlf_node {
  const uint8_t *left, *right;
  uint8_t *parent;
  uint32_t height; /* of the children */
  uint32_t index;  /* of the parent */
} wlf_node;

/* One layer of a signature, and the digest that it signs. */
typedef struct wlf_branch {
  const uint8_t *layer;
  uint8_t *node;
  uint32_t leaf;
} wlf_branch;

/* As many leaves or branches as fill the widest engine's lanes. */
enum { WLF_ROW = 16 };

typedef struct wlf_context wlf_context;

typedef void wlf_absorber(wlf_context *ctx, wlf_hash_state *state, const uint8_t *blocks,
                          size_t count);
typedef void wlf_pair_absorber(wlf_hash_state *const states[2], const uint8_t *const blocks[2],
                               size_t count);

/* An engine that signs or verifies by itself. `layer` serves XMSS^MT, and the rest XMSS, where the
 * engine hashes the message too. It may use `stream` as it likes. */
typedef struct wlf_signing {
  void (*layer)(wlf_context *ctx, uint32_t leaf, const uint8_t *digest, uint8_t *wots);

  /* `index` is the next one of a reservation that ends before `end`. */
  void (*begin)(wlf_context *ctx, wlf_hash_stream *stream, uint64_t index, uint64_t end,
                uint8_t *r);
  void (*update)(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data, size_t size);
  void (*finish)(wlf_context *ctx, wlf_hash_stream *stream, uint8_t *wots);
} wlf_signing;

typedef struct wlf_verifying {
  /* Replaces the digest in `node` with the root that the layer leads to. */
  void (*layer)(wlf_context *ctx, uint32_t leaf, const uint8_t *layer, uint8_t *node);

  void (*begin)(wlf_context *ctx, wlf_hash_stream *stream, uint64_t index, const uint8_t *r);
  void (*update)(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *data, size_t size);

  /* Writes that root, and returns the engine's own verdict on it. */
  uint32_t (*finish)(wlf_context *ctx, wlf_hash_stream *stream, const uint8_t *layer,
                     uint8_t *node);
} wlf_verifying;

/* Is told of the leaves built since its last call, and returns false to cancel. */
typedef struct wlf_reporter {
  bool (*report)(void *user, uint64_t leaves);
  void *user;
} wlf_reporter;

/* An engine's `bind` fills these for the context's key, or refuses that key. `secrets` and `leaves`
 * must follow the key's derivation, or stay NULL. A level reports a failure with wlf_fail.
 *
 * Values are n bytes. Timing may depend on counts, steps and addresses, never on values. */
typedef struct wlf_levels {
  void *owner; /* for an engine that has state */

  /* Runs whole blocks through the compression function or the sponge. Every engine has this. */
  wlf_absorber *absorb;

  /* out = HASH(toByte(function) || key || data). `out` may overlap the inputs. */
  void (*keyed)(wlf_context *ctx, wlf_function function, const uint8_t *key, const uint8_t *data,
                size_t size, uint8_t *out);

  /* F of one value or H of two, with the key and masks of `adrs`. The values lie end to end, and
   * are aligned. It may change them, and the address's keyAndMask. */
  void (*masked)(wlf_context *ctx, wlf_function function, uint8_t *adrs, uint8_t *values,
                 uint8_t *out);

  /* Derives the secrets of a leaf's chains from `first` on. */
  void (*secrets)(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count, uint8_t *out);

  /* Advances chains[i].value from step .start to .stop, in place. Needs start <= stop < w. */
  void (*chains)(wlf_context *ctx, uint32_t leaf, const wlf_chain *chains, size_t count);

  /* WOTS+ with its digits and checksum, for the chains from `first` on, which come in order. Each
   * goes from its digit of the digest `from` to its end. Or, if `from` is NULL, from its secret to
   * its digit of `to`, or to its end if that is NULL too. It follows the key's derivation. */
  void (*wots)(wlf_context *ctx, uint32_t leaf, uint32_t first, size_t count, uint8_t *values,
               const uint8_t *from, const uint8_t *to);

  /* Computes parents, as if in order. Heights never fall, and a node reads no parent of its own
   * height: so an engine may hash a height at once, and prepare all keys and masks ahead. */
  void (*nodes)(wlf_context *ctx, wlf_site site, const wlf_node *nodes, size_t count);

  /* Builds whole leaves from `first` on. `count` may exceed WLF_BATCH. */
  void (*leaves)(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out);

  /* Builds the context's tree, and writes its root and `depth` levels below it, from the top and
   * from the left. The reporter may be NULL. */
  void (*tree)(wlf_context *ctx, uint32_t depth, uint8_t *nodes, const wlf_reporter *reporter);

  const wlf_signing *signing;
  const wlf_verifying *verifying;

#ifndef WLF_FIXED_FAMILY /* only a host uses these: see host/roots.h and binding/pair.h */
  /* Replaces each branch's digest with the root that it leads to. There are at most WLF_ROW, and
   * `scratch` holds as many WOTS+ signatures. */
  void (*roots)(wlf_context *ctx, const wlf_branch *branches, size_t count, uint8_t *scratch);

  /* `absorb` on two states, where that takes less time than one after the other. */
  wlf_pair_absorber *absorb_pair;
#endif
} wlf_levels;

/* What a context keeps of them. A fixed engine's levels are constants. */
#ifdef WLF_FIXED_ENGINE
typedef struct wlf_bound {
  void *owner;
} wlf_bound;
#else
typedef wlf_levels wlf_bound;
#endif

/* One operation's view of a key, an engine and a tree. */
struct wlf_context {
  const wlf_engine *engine;
  wlf_bound levels;
  const wlf_params *params;
  const wlf_public_key *key;
  const wlf_private_key *secret; /* NULL in a verifier */
  uint32_t layer;
  uint64_t tree;

  /* The first failure. After one, values are meaningless, and the operation must discard them. */
  wlf_status status;

  /* The hash state after the PRF's first block, which holds nothing but PUB_SEED. */
  bool prf_cached;
  wlf_hash_state prf_state;
};

static inline const wlf_params *wlf_set(const wlf_context *ctx) { return wlf_known(ctx->params); }

/* An engine that has state, as every accelerator does, serves one thread at a time. */
static inline bool wlf_is_exclusive(const wlf_context *ctx) { return ctx->levels.owner != NULL; }

static inline void wlf_fail(wlf_context *ctx, wlf_status status) {
  if (ctx->status == WLF_OK) ctx->status = status;
}

#endif
