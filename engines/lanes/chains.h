/* Chains and leaves on a kernel's lanes. */

static void derive_secrets(wlf_context *ctx, kernel *k, const prefix *at, const wlf_chains *batch) {
  values secret;
  kernel_unlock(k, ctx);
  for (uint32_t done = 0; done < batch->count; done += LANES) {
    derive(k, at, counting_from(batch->first + done), &secret);
    get_row(&secret, batch->count - done, batch->values + (size_t)done * WLF_N);
  }
  wlf_wipe(&secret, sizeof secret);
}

typedef struct job {
  uint16_t number; /* in the batch */
  uint8_t start, stop;
} job;

/* Lists the chains that have steps to take, longest first, so that the lanes end together. */
static size_t longest_first(const wlf_context *ctx, wlf_chains *batch, job *order) {
  job jobs[WLF_BATCH];
  uint16_t position[256];
  unsigned w = 1u << wlf_shape_of(ctx).log_w;
  wlf_zero(position, w * sizeof position[0]);
  for (uint16_t i = 0; i < batch->count; i++) {
    wlf_steps steps = wlf_next_steps(ctx, batch, i);
    jobs[i] = (job){i, (uint8_t)steps.start, (uint8_t)steps.stop};
    position[steps.stop - steps.start]++;
  }
  uint16_t longer = 0, moving = (uint16_t)(batch->count - position[0]);
  for (unsigned length = w; length-- > 0;) {
    uint16_t these = position[length];
    position[length] = longer;
    longer += these;
  }
  for (size_t i = 0; i < batch->count; i++)
    order[position[jobs[i].stop - jobs[i].start]++] = jobs[i];
  return moving;
}

/* A lane takes the next chain as soon as its own ends. */
static void chains(wlf_context *ctx, wlf_chains *batch) {
  job order[WLF_BATCH];
  const job *held[LANES] = {0};
  size_t moving = longest_first(ctx, batch, order), started = 0;
  kernel k;
  prefix at;
  values value = {0};
  numbers index = {0}, position = {0};
  kernel_init(&k, ctx);
  chain_prefix(&k, &at, (numbers){0} + batch->leaf);
  if (batch->derive) derive_secrets(ctx, &k, &at, batch);

  for (;;) {
    uint32_t steps = UINT32_MAX; /* until some lane needs attention */
    for (size_t lane = 0; lane < LANES; lane++) {
      if (held[lane] && position[lane] == held[lane]->stop) {
        get(&value, lane, batch->values + held[lane]->number * WLF_N);
        held[lane] = NULL;
      }
      if (!held[lane] && started < moving) {
        held[lane] = &order[started++];
        put(&value, lane, batch->values + held[lane]->number * WLF_N);
        index[lane] = batch->first + held[lane]->number;
        position[lane] = held[lane]->start;
      }
      if (held[lane]) steps = WLF_MIN(steps, held[lane]->stop - position[lane]);
    }
    if (steps == UINT32_MAX) break;
    advance(&k, &at, index, position, steps, &value);
    position += steps;
  }
  if (ctx->secret) wlf_wipe(&k, sizeof k), scrub();
}

/* A leaf in each lane. Nothing changes lanes. */
static void leaf_row(const wlf_shape *shape, const kernel *k, numbers leaf, values *value) {
  prefix at;
  compressor ends;
  chain_prefix(k, &at, leaf);
  compress_begin(k, &ends, leaf);
  for (uint32_t chain = 0; chain < shape->len; chain++) {
    numbers index = (numbers){0} + chain;
    derive(k, &at, index, value);
    advance(k, &at, index, (numbers){0}, (1u << shape->log_w) - 1, value);
    compress_add(k, &ends, chain, chain + 1 == shape->len, value);
  }
}

static void leaves(wlf_context *ctx, uint32_t first, size_t count, uint8_t *out) {
  kernel k;
  kernel_init(&k, ctx);
  kernel_unlock(&k, ctx);
  uint32_t done = 0;
  for (; count - done >= LANES; done += LANES) {
    values row;
    leaf_row(&ctx->shape, &k, counting_from(first + done), &row);
    get_row(&row, LANES, out + (size_t)done * WLF_N);
  }
  for (; done < count; done++) wlf_secret(ctx)->leaf(ctx, first + done, out + (size_t)done * WLF_N);
  wlf_wipe(&k, sizeof k);
  scrub();
}
