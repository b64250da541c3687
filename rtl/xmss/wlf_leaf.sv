// The leaf level: chains go out in order, and their ends are folded as they come back. With
// `Climbs` the same two go on into the Merkle tree, and so serve keygen, sign and verify.
module wlf_leaf import wlf_pkg::*; #(
  parameter int unsigned LogW      = 4,
  parameter bit          Climbs    = 1'b0,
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
  output logic       node_valid_o,
  input  logic       node_ready_i,
  input  value_t     result_i,
  input  logic       result_valid_i,
  output logic       result_ready_o,
  output logic       fault_o
);

  logic fold_shows, fold_takes, feed_fault, fold_fault;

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
    .node_o, .node_valid_o, .node_ready_i,
    .shown_valid_o(fold_shows), .shown_ready_i, .shown_o(rsp_o.shown), .fault_o(fold_fault)
  );

  assign shown_valid_o  = signs ? result_valid_i : fold_shows;
  assign result_ready_o = signs ? shown_ready_i : fold_takes;
  assign fault_o        = feed_fault || fold_fault;

endmodule
