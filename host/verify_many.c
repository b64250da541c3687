/* Many signatures of one key. Threads take them a row at a time, and a row shares the lanes. */
#include <stdatomic.h>
#include <stdlib.h>

#include "core/hash_stream.h"
#include "core/verdict.h"
#include "host/roots.h"
#include "host/threads.h"
#include "winterleaf/host.h"

typedef struct job {
  const wlf_engine *engine;
  const wlf_public_key *key;
  wlf_claim *claims;
  size_t count, share;
  bool in_lanes;
  atomic_size_t taken;
} job;

/* A signature on its way from its message's digest to the root. */
typedef struct climber {
  wlf_claim *claim;
  uint64_t index;
  uint8_t node[WLF_MAX_N];
} climber;

/* A row needs its messages' digests, so it leaves out an engine's own whole verification. */
typedef struct row_engine {
  wlf_engine engine;
  const wlf_engine *inner;
} row_engine;

static wlf_status bind_for_rows(wlf_context *ctx, const wlf_engine *engine) {
  const wlf_engine *inner = ((const row_engine *)engine)->inner;
  wlf_status status = inner->bind(ctx, inner);
  ctx->levels.whole.verifying = NULL;
  return status;
}

static wlf_status read_message(const job *j, const wlf_claim *claim, wlf_verifier *verifier) {
  wlf_verify_begin(verifier, j->engine, j->key, claim->signature, claim->signature_size);
  return wlf_verify_update(verifier, claim->message, claim->message_size);
}

static void verify_alone(const job *j, wlf_claim *claim) {
  wlf_verifier verifier;
  read_message(j, claim, &verifier);
  claim->verdict = wlf_verify_finish(&verifier);
  claim->status = verifier.status;
}

static int by_index(const void *a, const void *b) {
  uint64_t first = ((const climber *)a)->index, second = ((const climber *)b)->index;
  return (first > second) - (first < second);
}

/* Those in one tree go together. In the order of their indices, they are neighbours. */
static void climb_layer(wlf_context *ctx, uint32_t layer, climber *row, size_t count,
                        uint8_t *scratch) {
  const wlf_shape s = wlf_shape_at(ctx->params, layer);
  size_t gathered = 0;
  wlf_signed_digest same_tree[WLF_DEVICE_ROW];
  for (size_t i = 0; i < count; i++) {
    uint32_t leaf = wlf_locate(ctx, row[i].index, layer);
    same_tree[gathered++] = (wlf_signed_digest){row[i].claim->signature + s.at, row[i].node, leaf};
    if (i + 1 == count || wlf_index_above(row[i + 1].index, s.below + s.height) != ctx->tree) {
      wlf_roots(ctx, same_tree, gathered, scratch);
      gathered = 0;
    }
  }
}

static void verify_row(const job *j, wlf_claim *claims, size_t count, uint8_t *scratch) {
  wlf_context ctx;
  climber row[WLF_DEVICE_ROW];
  size_t width = 0;
  wlf_context_init(&ctx, j->engine, j->key, NULL); /* if this fails, so does every read_message */
  for (wlf_claim *claim = claims; claim < claims + count; claim++) {
    wlf_verifier verifier;
    if ((claim->status = read_message(j, claim, &verifier)) != WLF_OK) continue;
    row[width] = (climber){.claim = claim, .index = verifier.index};
    wlf_hash_finish(&ctx, &verifier.message, row[width++].node);
  }
  qsort(row, width, sizeof row[0], by_index);
  for (uint32_t layer = 0; layer < ctx.params->d; layer++) {
    climb_layer(&ctx, layer, row, width, scratch);
  }
  for (const climber *c = row; c < row + width; c++) {
    if ((c->claim->status = ctx.status) != WLF_OK) continue;
    c->claim->verdict = wlf_compare_roots(c->node, j->key->root, ctx.params->n, &c->claim->status);
  }
}

static void work(void *argument, bool is_caller) {
  job *j = argument;
  uint8_t *scratch = j->in_lanes ? malloc(WLF_ROW * wlf_signature_bytes(&j->key->params)) : NULL;
  (void)is_caller;
  for (size_t at; (at = atomic_fetch_add(&j->taken, j->share)) < j->count;) {
    size_t count = WLF_MIN(j->count - at, j->share);
    if (scratch) {
      verify_row(j, j->claims + at, count, scratch);
    } else {
      for (size_t i = 0; i < count; i++) verify_alone(j, &j->claims[at + i]);
    }
  }
  free(scratch);
}

void wlf_verify_many(const wlf_engine *engine, const wlf_public_key *key, wlf_claim *claims,
                     size_t count, unsigned threads) {
  if (count == 0) return;
  for (size_t i = 0; i < count; i++) claims[i].verdict = WLF_INVALID;
  wlf_context ctx;
  bool bound = key->params.n != 0 && wlf_context_init(&ctx, engine, key, NULL) == WLF_OK;
  if (threads == 0) threads = wlf_usable_cores();
  if (!bound || ctx.levels.owner) threads = 1;

  bool in_lanes = bound && ctx.levels.whole.roots && wlf_public(&ctx)->shares_lanes(&key->params);
  bool on_device = in_lanes && ctx.levels.owner;
  row_engine for_rows = {{.bind = bind_for_rows}, engine};
  size_t share = WLF_MIN((count - 1) / threads + 1, on_device ? WLF_DEVICE_ROW : WLF_ROW);
  job j = {on_device ? &for_rows.engine : engine, key, claims, count, share, in_lanes, 0};
  wlf_work_together(WLF_MIN(threads, (count - 1) / share + 1), work, &j);
}
