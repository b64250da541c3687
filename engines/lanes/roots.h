/* Many signatures of one tree on a kernel's lanes. */

/* Takes a signature's chains to their ends. They fill the lanes by themselves. */
static void end_chains(wlf_context *ctx, const wlf_signed_digest *one, uint8_t *ends) {
  wlf_chains batch = {.leaf = one->leaf, .from = one->node};
  wlf_copy(ends, one->layer + ctx->shape.values_at, (size_t)ctx->shape.len * WLF_N);
  while (wlf_next_batch(ctx, &batch)) {
    batch.values = ends + batch.first * WLF_N;
    chains(ctx, &batch);
  }
}

/* A signature in each lane, for its leaf and its path: alone, they would leave lanes idle. */
static void root_row(wlf_context *ctx, const wlf_signed_digest *row, uint8_t *ends) {
  const wlf_shape *shape = &ctx->shape;
  size_t stride = (size_t)shape->len * WLF_N;
  numbers index = {0};
  for (size_t lane = 0; lane < LANES; lane++) {
    end_chains(ctx, &row[lane], ends + lane * stride);
    index[lane] = row[lane].leaf;
  }

  kernel k;
  compressor leaf;
  values node = {0};
  kernel_init(&k, ctx);
  compress_begin(&k, &leaf, index);
  for (uint32_t chain = 0; chain < shape->len; chain++, ends += WLF_N) {
    for (size_t lane = 0; lane < LANES; lane++) put(&node, lane, ends + lane * stride);
    compress_add(&k, &leaf, chain, chain + 1 == shape->len, &node);
  }

  prefix at;
  node_prefix(&k, &at, WLF_MERKLE_TREE);
  for (uint32_t height = 0; height < shape->height; height++) {
    values left = node, right = node;
    node_keys keys;
    for (size_t lane = 0; lane < LANES; lane++) {
      put(index[lane] & 1 ? &left : &right, lane,
          row[lane].layer + shape->path_at + height * WLF_N);
    }
    index >>= 1;
    node_prepare(&k, &at, (numbers){0} + height, index, &keys);
    node_hash(&k, &keys, &left, &right, &node);
  }
  for (size_t lane = 0; lane < LANES; lane++) get(&node, lane, row[lane].node);
}

static void roots(wlf_context *ctx, const wlf_signed_digest *row, size_t count, uint8_t *scratch) {
  for (; count >= LANES; count -= LANES, row += LANES) root_row(ctx, row, scratch);
  for (; count > 0; count--, row++) wlf_follow_layer(ctx, row->leaf, row->layer, row->node);
}
