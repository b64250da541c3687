/* Threads, as an engine that supplies the leaf level by sharing it out to another engine. */
#include <stdatomic.h>
#include <stdlib.h>

#include "core/ots_secret.h"
#include "host/threads.h"
#include "winterleaf/host.h"

typedef struct pool {
  wlf_engine engine;
  const wlf_engine *inner;
  unsigned threads;
  wlf_progress progress;
  void *user;
} pool;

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
  const pool *p = (const pool *)j->ctx->engine;
  if (!p->progress || j->status != WLF_OK) return;
  if (!p->progress(p->user, atomic_exchange(&j->unreported, 0))) fail(j, WLF_ERR_CANCELLED);
}

static void work(void *argument, bool reports) {
  job *j = argument;
  wlf_context ctx;
  fail(j,
       wlf_context_init(&ctx, ((const pool *)j->ctx->engine)->inner, j->ctx->key, j->ctx->secret));
  wlf_enter_tree(&ctx, j->ctx->layer, j->ctx->tree);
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
  unsigned threads = ctx->levels.owner ? 1 : ((const pool *)ctx->engine)->threads;
  wlf_work_together(WLF_MIN(threads, (count + WLF_ROW - 1) / WLF_ROW), work, &j);
  if (j.unreported > 0) report(&j);
  wlf_fail(ctx, j.status);
}

/* An engine that builds a tree by itself needs no threads, but its progress is still ours to tell.
 */
static void tree(wlf_context *ctx, uint32_t depth, uint8_t *nodes, const wlf_reporter *reporter) {
  const pool *p = (const pool *)ctx->engine;
  wlf_context inner;
  if (wlf_context_init(&inner, p->inner, ctx->key, ctx->secret) == WLF_OK) {
    wlf_enter_tree(&inner, ctx->layer, ctx->tree);
    inner.levels.whole.tree(&inner, depth, nodes,
                            p->progress ? &(wlf_reporter){p->progress, p->user} : reporter);
  }
  wlf_fail(ctx, inner.status);
}

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) {
  const wlf_engine *inner = ((const pool *)engine)->inner;
  wlf_status status = inner->bind(ctx, inner);
  ctx->levels.leaves = leaves;
  if (ctx->levels.whole.tree) ctx->levels.whole.tree = tree;
  return status;
}

wlf_engine *wlf_thread_pool_new(const wlf_engine *inner, unsigned threads, wlf_progress progress,
                                void *user) {
  pool *p = malloc(sizeof *p);
  if (!p) return NULL;
  if (threads == 0) threads = wlf_usable_cores();
  *p = (pool){{inner->name, bind}, inner, threads, progress, user};
  return &p->engine;
}

void wlf_thread_pool_free(wlf_engine *p) { free(p); }
