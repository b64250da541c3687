// Key generation (RFC 8391, algorithm 9) as a dataflow: every node of a subtree, on an AXI4-Stream.
// The lanes make the leaves in turn, and one treehash combines them on the first lane's pipeline.
module wlf_stream import wlf_pkg::*, wlf_codes_pkg::*, wlf_stream_pkg::*; #(
  parameter int unsigned Pipelines = 1,
  parameter int unsigned LogW      = 4
) (
  input  logic         clk_i,
  input  wipe_t        wipe_i,    // the only reset

  // Stable from `start_i` to `done_o`.
  input  value_t       pub_seed_i,
  input  value_t       sk_seed_i,
  input  base_adrs_t   base_adrs_i,  // `leaf` is the first: a multiple of 2^height, and below 2^24
  input  logic [4:0]   height_i,         // at most MaxHeight

  input  logic         start_i,   // a pulse, while idle
  output logic         done_o,    // a pulse, after the root has been taken

  output logic         tvalid_o,
  input  logic         tready_i,
  output logic [255:0] tdata_o,   // first byte in bits 7:0
  output logic [31:0]  tuser_o,   // the node's height, and its index in the whole tree
  output logic         tlast_o    // the root
);

  if (!(Pipelines inside {1, 2, 4})) begin : g_bad_pipelines
    $error("Pipelines must be 1, 2 or 4");
  end
  if (!(LogW inside {[2:8]})) begin : g_bad_log_w
    $error("LogW must be from 2 to 8");
  end

  typedef logic [bits_for(Pipelines)-1:0] turn_t;

  index_t span_q;
  turn_t turn_q;
  parent_req_t request;
  value_t leaves[Pipelines], node;
  logic [Pipelines-1:0] leaves_valid;
  logic [4:0] node_height;
  logic leaf_ready, request_valid;

  for (genvar i = 0; i < Pipelines; i++) begin : g_lane
    value_t digest;
    logic request_ready, parent_valid;
    wire unused_after_the_first_lane = ^{digest, request_ready, parent_valid};

    wlf_stream_lane #(.Lane(i), .Lanes(Pipelines), .LogW(LogW)) u_lane (
      .clk_i, .wipe_i, .pub_seed_i, .sk_seed_i, .base_adrs_i, .span_i(span_q), .start_i,
      .leaf_o(leaves[i]), .leaf_valid_o(leaves_valid[i]),
      .leaf_ready_i(leaf_ready && turn_q == turn_t'(i)),
      .tree_i(i == 0 ? request : '0), .tree_valid_i(i == 0 && request_valid),
      .tree_ready_o(request_ready), .digest_o(digest), .tree_done_o(parent_valid)
    );
  end

  always_ff @(posedge clk_i) begin
    span_q <= ~(~index_t'(0) << height_i);
    if (leaves_valid[turn_q] && leaf_ready) turn_q <= turn_q + 1'b1;
    if (start_i || wipe_i.active || Pipelines == 1) turn_q <= '0;
  end

  wlf_stream_tree u_tree (
    .clk_i, .wipe_i, .start_i, .first_i(index_t'(base_adrs_i.leaf)), .height_i, .done_o,
    .leaf_i(leaves[turn_q]), .leaf_valid_i(leaves_valid[turn_q]), .leaf_ready_o(leaf_ready),
    .request_o(request), .request_valid_o(request_valid),
    .request_ready_i(g_lane[0].request_ready),
    .parent_i(g_lane[0].digest), .parent_valid_i(g_lane[0].parent_valid),
    .node_o(node), .node_height_o(node_height), .node_index_o(tuser_o[TUSER_HEIGHT_SHIFT-1:0]),
    .node_is_root_o(tlast_o), .node_valid_o(tvalid_o), .node_ready_i(tready_i)
  );

  assign tuser_o[31:TUSER_HEIGHT_SHIFT] = 8'(node_height);
  assign tdata_o = {<<8{node}};

  wlf_handshake_check #(.T(logic [288:0])) u_check (
    .clk_i, .off_i(wipe_i.active), .valid_i(tvalid_o), .ready_i(tready_i),
    .data_i({tlast_o, tuser_o, tdata_o})
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (start_i && !wipe_i.active) begin
    the_tree_fits_the_stack: assert (32'(height_i) <= MaxHeight);
    the_subtree_is_aligned: assert ((base_adrs_i.leaf & {8'hFF, 24'(leaf_mask(height_i))}) == 0);
  end
`endif

endmodule
