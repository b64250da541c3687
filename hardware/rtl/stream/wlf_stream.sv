// The levels above the keyed hashes, as a dataflow on unrolled pipelines. It has three uses:
//
//   BuildTree    Every node of a subtree goes out on an AXI4-Stream (RFC 8391, algorithm 9). The
//                lanes make the leaves in turn, and one treehash combines them on the first lane.
//   WotsSign     The first lane keeps the signature's chains, which the bus reads as nodes.
//   RootFromSig  The root is the result. Those of a batch go out on the AXI4-Stream instead.
module wlf_stream import wlf_pkg::*, wlf_codes_pkg::*, wlf_stream_pkg::*; #(
  parameter int unsigned Pipelines = 1,
  parameter int unsigned Lanes     = 2,  // of a beat
  parameter int unsigned LogW      = 4,
  parameter bit          Shake     = 1'b0
) (
  input  logic              clk_i,
  input  wipe_t             wipe_i,  // the only reset
  input  sweep_t            sweep_i,
  input  logic              new_seeds_i,
  output logic              precomputing_o,
  output place_t            seed_at_o,
  input  word_t [Lanes-1:0] seed_i,

  // Stable from the start to `done_o`.
  input  hash_e             hash_i,
  input  base_adrs_t        base_adrs_i,  // `leaf` is a subtree's first, and below 2^24
  input  logic              is_batch_i,
  input  logic [7:0]        more_i,       // how many signatures follow a batch's first

  input  treehash_req_t     req_i,
  output treehash_rsp_t     rsp_o,
  output beat_t             beat_o,
  input  word_t [Lanes-1:0] right_i,
  output strobe_t           result_o,
  output word_t [Lanes-1:0] result_data_o,
  output logic              done_o,       // a pulse, unless there is a result

  input  nodes_req_t        nodes_i,
  output nodes_rsp_t        nodes_o,
  output streamed_t         stream_o,
  input  logic              stream_ready_i,
  output logic              fault_o
);

  if (!(Pipelines inside {1, 2, 4})) begin : g_bad_pipelines
    $error("Pipelines must be 1, 2 or 4");
  end

  localparam int unsigned Len = wots_len(LogW);
  typedef logic [bits_for(Pipelines)-1:0] turn_t;

  wire clear = wipe_i.active;
  wire unused_fields = ^nodes_i;

  // ---- The seeds, of which every pass may need all bits ----

  value_t seeds[2];
  logic copying_q, precompute_q;

  wire copied = copying_q && seed_at_o.beat == last_beat(Lanes);

  for (genvar i = 0; i < 2; i++) begin : g_seed
    wlf_values #(.WriteLanes(Lanes), .ReadLanes(8)) u_seed (
      .clk_i, .wipe_i, .write_i(copying_q && seed_at_o.value == i),
      .write_at_i({5'd0, seed_at_o.beat}), .data_i(seed_i), .read_at_i('0), .data_o(seeds[i])
    );
  end

  always_ff @(posedge clk_i) begin
    if (copying_q) seed_at_o.beat <= next_beat(seed_at_o.beat, Lanes);
    if (copied) {copying_q, seed_at_o.value} <= seed_at_o.value == 0 ? {1'b1, 5'd1} : '0;
    precompute_q <= copied && seed_at_o.value != 0;
    if (g_lane[0].precomputed) precomputing_o <= 1'b0;
    if (new_seeds_i) {copying_q, precomputing_o} <= '1;
    if (clear) {copying_q, precompute_q, precomputing_o, seed_at_o} <= '0;
  end

  // ---- The lanes ----

  mode_t mode_q;
  index_t span_q, last_leaf;
  turn_t turn_q;
  job_t signature_chain;
  value_t values[Pipelines], given, waiting, node;
  logic [Pipelines-1:0] valid;
  logic [4:0] node_height;
  logic busy_q, starts_q, signature_ends, takes, wants_parent;

  wire builds = !mode_q.signs && !mode_q.verifies;
  wire job_t parent_job = '{
    pass:    wants_parent ? PassMaskLeft : PassNone,
    kind:    AdrsTree,
    leaf:    last_leaf,
    at:      '{'0, 8'(Len) + 8'(node_height)},
    default: '0
  };

  for (genvar i = 0; i < Pipelines; i++) begin : g_lane
    job_t chain;
    value_t parent;
    logic has_chain, ends_leaf, chain_ready, precomputed, has_room, tree_ready, parent_valid;

    wire unused_after_the_first_lane = ^{precomputed, has_room, tree_ready, parent, parent_valid};
    wire has_leaves = (index_t'(i) & ~span_q) == 0;
    wire has_signatures = i == 0 && !builds;

    wlf_stream_chains #(.Len(Len), .Stride(Pipelines)) u_chains (
      .clk_i, .clear_i(clear), .start_i(starts_q && builds && has_leaves),
      .first_i(index_t'(base_adrs_i.leaf) | index_t'(i)), .span_i(span_q), .leaf_o(chain.leaf),
      .chain_o(chain.at.place), .last_o(ends_leaf), .valid_o(has_chain), .ready_i(chain_ready)
    );

    assign {chain.pass, chain.kind} = {has_chain ? PassSecret : PassNone, AdrsOts};
    assign {chain.at.context_, chain.step, chain.digit} = '0;

    wlf_stream_lane #(.LogW(LogW), .Shake(Shake)) u_lane (
      .clk_i, .wipe_i, .sweep_i, .hash_i, .mode_i(mode_q), .base_adrs_i,
      .pub_seed_i(seeds[0]), .sk_seed_i(seeds[1]),
      .precompute_i(precompute_q), .precomputed_o(precomputed), .start_i(req_i.start),
      .has_room_o(has_room), .chain_i(has_signatures ? signature_chain : chain),
      .is_last_i(has_signatures ? signature_ends : ends_leaf), .given_i(i == 0 ? given : '0),
      .chain_ready_o(chain_ready),
      .place_i(busy_q ? '0 : nodes_i.address[3+:8]), .peeks_i(!busy_q), .value_o(values[i]),
      .valid_o(valid[i]), .frees_i(takes && turn_q == turn_t'(i)),
      .tree_i(i == 0 ? parent_job : '0), .tree_left_i(i == 0 ? waiting : '0),
      .tree_right_i(i == 0 ? node : '0), .tree_ready_o(tree_ready), .parent_o(parent),
      .parent_valid_o(parent_valid)
    );
  end

  wlf_stream_signatures #(.Lanes(Lanes), .LogW(LogW)) u_signatures (
    .more_i(is_batch_i ? more_i : '0), .has_room_i(g_lane[0].has_room), .chain_o(signature_chain),
    .is_last_o(signature_ends), .given_o(given), .chain_ready_i(g_lane[0].chain_ready && !builds),
    .*
  );

  // ---- The AXI4-Stream. A batch's roots pass as trees of one leaf, numbered from 0 ----

  logic [7:0] sent_q;
  logic tree_idle, tree_done, leaf_ready, node_valid;

  wire streams = builds || is_batch_i;
  wire has_value = busy_q && valid[turn_q];
  wire is_last = builds || sent_q == more_i;

  wlf_stream_tree u_tree (
    .clk_i, .wipe_i, .start_i(busy_q && streams && tree_idle && !tree_done),
    .first_i(builds ? index_t'(base_adrs_i.leaf) : index_t'(sent_q)),
    .height_i(builds ? mode_q.height : '0), .idle_o(tree_idle), .done_o(tree_done),
    .leaf_i(values[turn_q]), .leaf_valid_i(has_value), .leaf_ready_o(leaf_ready),
    .waiting_o(waiting), .last_leaf_o(last_leaf), .request_valid_o(wants_parent),
    .request_ready_i(g_lane[0].tree_ready),
    .parent_i(g_lane[0].parent), .parent_valid_i(g_lane[0].parent_valid),
    .node_o(node), .node_height_o(node_height),
    .node_index_o(stream_o.user[TUSER_HEIGHT_SHIFT-1:0]),
    .node_is_root_o(stream_o.last), .node_valid_o(node_valid), .node_ready_i(stream_ready_i)
  );

  assign takes          = has_value && leaf_ready;
  assign stream_o.valid = node_valid && !clear;  // low in a reset, even with no clock
  assign stream_o.data  = {<<8{node}};
  assign stream_o.user[31:TUSER_HEIGHT_SHIFT] = 8'(node_height);

  wlf_handshake_check #(.T(streamed_t)) u_check (
    .clk_i, .off_i(clear), .valid_i(stream_o.valid), .ready_i(stream_ready_i), .data_i(stream_o)
  );

  // ---- A single signature's root or chains. While the lane is busy, its nodes read as zero ----

  beat_t beat_q;

  assign result_o = '{has_value && !streams && mode_q.verifies, beat_q == last_beat(Lanes), beat_q};
  assign done_o   = tree_done && is_last || has_value && mode_q.signs;
  assign nodes_o  = '{
    ready: busy_q || valid[0],
    data:  busy_q ? '0 : swap_bytes(values[0][~nodes_i.address[2:0]])
  };

  for (genvar i = 0; i < Lanes; i++) begin : g_result
    assign result_data_o[i] = word_in_beat(values[0], Lanes, i, beat_q);
  end

  always_ff @(posedge clk_i) begin
    mode_q   <= '{req_i.plan.job == WotsSign, req_i.plan.job == RootFromSig, req_i.plan.height};
    span_q   <= ~(~index_t'(0) << req_i.plan.height);
    starts_q <= req_i.start;
    if (result_o.valid) beat_q <= next_beat(beat_q, Lanes);
    if (tree_done) sent_q <= sent_q + 1'b1;
    if (takes && builds && Pipelines > 1) turn_q <= turn_q + 1'b1;
    if (req_i.start) busy_q <= 1'b1;
    if (done_o || result_o.valid && result_o.last || clear) {busy_q, sent_q, turn_q, beat_q} <= '0;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (starts_q && builds && !clear) begin
    the_tree_fits_the_stack: assert (32'(mode_q.height) <= MaxHeight);
    the_subtree_is_aligned: assert ((base_adrs_i.leaf & {8'hFF, span_q}) == 0);
  end
`endif

endmodule
