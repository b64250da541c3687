// The leaf level: chains go out in order, and their ends are folded as they come back. With
// `Climbs` the same two go on into the Merkle tree, and so serve keygen, sign and verify.
module wlf_leaf import wlf_pkg::*; #(
  parameter int unsigned LogW      = 4,
  parameter bit          Climbs    = 1'b0,
  parameter bit          Ahead     = 1'b0,  // it names each node before it has its values
  parameter bit          Pipelined = 1'b0
) (
  input  logic       clk_i,
  input  wipe_t      wipe_i,
  input  leaf_req_t  req_i,
  output leaf_rsp_t  rsp_o,
  output logic       shown_valid_o,  // `result_i` is for the level above
  input  logic       shown_ready_i,

  output chain_req_t chain_o,
  output logic       chain_valid_o,
  input  logic       chain_ready_i,
  output node_req_t  node_o,
  output logic       node_comes_o,
  /* verilator lint_off UNUSEDSIGNAL */
  input  logic       node_noted_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic       node_valid_o,
  input  logic       node_ready_i,
  input  value_t     result_i,
  input  logic       result_valid_i,
  output logic       result_ready_o,
  output logic       fault_o
);

  /* verilator lint_off UNUSEDSIGNAL */
  node_req_t node, coming;  // the values of one, and the address of the other
  /* verilator lint_on UNUSEDSIGNAL */
  logic fold_shows, fold_takes, feed_fault, fold_fault, scout_fault;

  wire signs = Climbs && req_i.plan.job == WalkSign;

  wlf_feed #(.LogW(LogW), .Climbs(Climbs)) u_feed (
    .clk_i, .clear_i(wipe_i.active), .plan_i(req_i.plan), .start_i(req_i.start),
    .digit_i(req_i.digit), .digit_valid_i(req_i.digit_valid), .digit_ready_o(rsp_o.digit_ready),
    .fetch_o(rsp_o.fetch), .fetch_valid_o(rsp_o.fetch_valid), .fetched_i(req_i.fetched),
    .chain_o, .chain_valid_o, .chain_ready_i, .fault_o(feed_fault)
  );

  wlf_fold #(.Count(wots_len(LogW)), .Climbs(Climbs), .Pipelined(Pipelined)) u_fold (
    .clk_i, .wipe_i, .plan_i(req_i.plan), .start_i(req_i.start),
    .value_i(result_i), .value_valid_i(result_valid_i && !signs), .value_ready_o(fold_takes),
    .node_o(node), .node_valid_o, .node_ready_i,
    .shown_valid_o(fold_shows), .shown_ready_i, .shown_o(rsp_o.shown), .fault_o(fold_fault)
  );

  // The order of the nodes depends on no value, so a fold that never waits for one runs ahead.
  if (Ahead) begin : g_scout
    /* verilator lint_off UNUSEDSIGNAL */
    shown_t shown;
    /* verilator lint_on UNUSEDSIGNAL */
    logic scouts_q;

    always_ff @(posedge clk_i) begin
      scouts_q <= (scouts_q || req_i.start && !signs) && !shown.root && !wipe_i.active;
    end

    /* verilator lint_off PINCONNECTEMPTY */
    wlf_fold #(.Count(wots_len(LogW)), .Climbs(Climbs), .Pipelined(Pipelined)) u_scout (
      .clk_i, .wipe_i, .plan_i(req_i.plan), .start_i(req_i.start),
      .value_i('0), .value_valid_i(scouts_q), .value_ready_o(),
      .node_o(coming), .node_valid_o(node_comes_o), .node_ready_i(node_noted_i),
      .shown_valid_o(), .shown_ready_i(1'b1), .shown_o(shown), .fault_o(scout_fault)
    );
    /* verilator lint_on PINCONNECTEMPTY */
  end else begin : g_no_scout
    assign {coming, node_comes_o, scout_fault} = {node, node_valid_o, 1'b0};
  end

  assign node_o = '{coming.leaf, coming.kind, coming.height, coming.index, node.left, node.right};

  assign shown_valid_o  = signs ? result_valid_i : fold_shows;
  assign result_ready_o = signs ? shown_ready_i : fold_takes;
  assign fault_o        = feed_fault || fold_fault || scout_fault;

endmodule
