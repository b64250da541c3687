/* Nodes on a kernel's lanes. */

/* What needs only addresses fills every lane, whatever the nodes' heights. */
static void nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *jobs, size_t count) {
#ifdef NODES_NEED_NO_KEYS
  if (count == 1 || jobs[0].height != jobs[1].height) { /* a path would keep only one lane busy */
    wlf_public(ctx)->nodes(ctx, tree, jobs, count);
    return;
  }
#endif
  kernel k;
  prefix at;
  values left = {0}, right = {0}, parent;
  kernel_init(&k, ctx);
  node_prefix(&k, &at, tree);

  for (size_t done = 0; done < count; done += LANES) {
    const wlf_node *row = jobs + done;
    size_t width = WLF_MIN(count - done, LANES);
    numbers height = {0}, index = {0};
    for (size_t lane = 0; lane < width; lane++) {
      height[lane] = row[lane].height;
      index[lane] = row[lane].index;
    }
    node_keys keys;
    node_prepare(&k, &at, height, index, &keys);

    for (size_t first = 0, end = 0; first < width; first = end) {
      for (; end < width && row[end].height == row[first].height; end++) {
        put(&left, end, row[end].left);
        put(&right, end, row[end].right);
      }
      node_hash(&k, &keys, &left, &right, &parent);
      for (size_t lane = first; lane < end; lane++) get(&parent, lane, row[lane].parent);
    }
  }
}
