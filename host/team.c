/* Threads, as an engine that supplies the leaf level by sharing it out to another engine. */
#include <stdatomic.h>
#include <stdlib.h>

#include "core/bytes.h"
#include "core/engine.h"
#include "host/threads.h"
#include "winterleaf/host.h"

typedef struct team {
  wlf_engine engine;
  const wlf_engine *inner;
  unsigned threads;
  wlf_progress progress;
  void *user;
} team;

typedef struct job {
  const wlf_context *ctx;
  uint32_t first;
  size_t count;
  uint8_t *out;
  atomic_size_t taken, unreported;
  _Atomic wlf_status status;
} job;

static void fail(job *j, wlf_status status) {
  wlf_status none = WLF_OK;
  atomic_compare_exchange_strong(&j->status, &none, status);
}

static void report(job *j) {
  const team *t = (const team *)j->ctx->engine;
  if (!t->progress || j->status != WLF_OK) return;
  if (!t->progress(t->user, atomic_exchange(&j->unreported, 0))) fail(j, WLF_ERR_CANCELLED);
}

static void work(void *argument, bool reports) {
  job *j = argument;
  wlf_context ctx;
  fail(j,
       wlf_context_init(&ctx, ((const team *)j->ctx->engine)->inner, j->ctx->key, j->ctx->secret));
  ctx.layer = j->ctx->layer;
  ctx.tree = j->ctx->tree;
  for (size_t at; j->status == WLF_OK && (at = atomic_fetch_add(&j->taken, WLF_ROW)) < j->count;) {
    size_t count = WLF_MIN(j->count - at, WLF_ROW);
    wlf_leaves(&ctx, j->first + (uint32_t)at, count, j->out + at * ctx.params->n);
    fail(j, ctx.status);
    j->unreported += count;
    if (reports) report(j);
  }
}

static void leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out) {
  job j = {.ctx = ctx, .first = first, .count = count, .out = out, .status = ctx->status};
  unsigned threads = wlf_is_exclusive(ctx) ? 1 : ((const team *)ctx->engine)->threads;
  wlf_work_together(WLF_MIN(threads, (count + WLF_ROW - 1) / WLF_ROW), work, &j);
  if (j.unreported > 0) report(&j);
  wlf_fail(ctx, j.status);
}

/* An engine that builds a tree by itself needs no threads, but its progress is still ours to tell.
 */
static void tree(wlf_context *ctx, uint32_t depth, uint8_t *nodes, const wlf_reporter *reporter) {
  const team *t = (const team *)ctx->engine;
  wlf_context inner;
  if (wlf_context_init(&inner, t->inner, ctx->key, ctx->secret) == WLF_OK) {
    inner.layer = ctx->layer, inner.tree = ctx->tree;
    inner.levels.tree(&inner, depth, nodes,
                      t->progress ? &(wlf_reporter){t->progress, t->user} : reporter);
  }
  wlf_fail(ctx, inner.status);
}

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) {
  const wlf_engine *inner = ((const team *)engine)->inner;
  wlf_status status = inner->bind(ctx, inner);
  ctx->levels.leaves = leaves;
  if (ctx->levels.tree) ctx->levels.tree = tree;
  return status;
}

wlf_engine *wlf_team_new(const wlf_engine *inner, unsigned threads, wlf_progress progress,
                         void *user) {
  team *t = malloc(sizeof *t);
  if (!t) return NULL;
  if (threads == 0) threads = wlf_usable_cores();
  *t = (team){{inner->name, bind}, inner, threads, progress, user};
  return &t->engine;
}

void wlf_team_free(wlf_engine *t) { free(t); }
