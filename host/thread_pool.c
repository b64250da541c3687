/* Threads, as an engine that shares out leaves and other jobs to another engine. */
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

typedef struct sharing {
  const wlf_context *ctx;
  wlf_part *part;
  void *job;
  size_t parts;
  atomic_size_t taken, unreported;
  _Atomic wlf_status status;
} sharing;

static void fail(sharing *s, wlf_status status) {
  wlf_status none = WLF_OK;
  atomic_compare_exchange_strong(&s->status, &none, status);
}

static void report(sharing *s) {
  const pool *p = (const pool *)s->ctx->engine;
  if (!p->progress || s->status != WLF_OK) return;
  if (!p->progress(p->user, atomic_exchange(&s->unreported, 0))) fail(s, WLF_ERR_CANCELLED);
}

static void work(void *argument, bool reports) {
  sharing *s = argument;
  wlf_context ctx;
  fail(s,
       wlf_context_init(&ctx, ((const pool *)s->ctx->engine)->inner, s->ctx->key, s->ctx->secret));
  wlf_enter_tree(&ctx, s->ctx->layer, s->ctx->tree);
  for (size_t number; s->status == WLF_OK && (number = s->taken++) < s->parts;) {
    s->part(&ctx, s->job, number);
    fail(s, ctx.status);
    if (reports) report(s);
  }
}

static void run(wlf_context *ctx, sharing *s) {
  unsigned threads = ctx->levels.owner ? 1 : ((const pool *)ctx->engine)->threads;
  s->ctx = ctx, s->status = ctx->status;
  wlf_work_together(WLF_MIN(threads, s->parts), work, s);
  if (s->unreported > 0) report(s);
  wlf_fail(ctx, s->status);
}

static void share(wlf_context *ctx, wlf_part *part, void *job, size_t count) {
  run(ctx, &(sharing){.part = part, .job = job, .parts = count});
}

typedef struct rows {
  sharing sharing;
  uint32_t first;
  size_t count;
  uint8_t *out;
} rows;

static void build_row(wlf_context *ctx, void *job, size_t number) {
  rows *r = job;
  size_t at = number * WLF_ROW, count = WLF_MIN(r->count - at, WLF_ROW);
  wlf_leaves(ctx, r->first + (uint32_t)at, count, r->out + at * ctx->params->n);
  r->sharing.unreported += count;
}

static void leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out) {
  rows r = {
      {.part = build_row, .job = &r, .parts = (count + WLF_ROW - 1) / WLF_ROW}, first, count, out};
  run(ctx, &r.sharing);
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
  ctx->levels.leaves = leaves, ctx->levels.whole.share = share;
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
