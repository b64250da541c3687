// The leaf level: wlf_wots requests the chains, and wlf_treehash hashes their ends as they return.
// With `HasMerkle` the same two modules also serve key generation, signing and verifying.
//
// In LMS and SLH-DSA the ends go to wlf_fold instead, and wlf_fors stands in for wlf_wots in FORS.
module wlf_leaf import wlf_pkg::*, wlf_scheme_pkg::*; #(
  parameter int unsigned Lanes        = 2,
  parameter int unsigned LogW         = 4,
  parameter bit          HasMerkle    = 1'b0,
  parameter int unsigned MerkleHeight = 0,     // of the tallest tree that it builds
  parameter bit          Ahead        = 1'b0,  // it gives each node's address before its children
  parameter bit          Lms          = 1'b0,
  parameter bit          SlhDsa       = 1'b0,
  parameter bit          Checks       = 1'b0,  // the design checks its signatures
  parameter bit          Pipelined    = 1'b0,
  parameter bit          SramStack    = 1'b0,
  parameter bit          Parity       = 1'b0
) (
  input  logic              clk_i,
  input  wipe_t             wipe_i,
  input  set_t              set_i,
  input  treehash_req_t     req_i,
  output treehash_rsp_t     rsp_o,
  output logic              outputs_o,    // `result_i` is for the level above
  input  logic              out_ready_i,  // it has used the last one

  output chain_req_t        chain_o,
  output logic              chain_valid_o,
  input  logic              chain_ready_i,
  output node_req_t         node_o,
  output logic              node_comes_o,
  input  logic              node_noted_i,
  output logic              node_valid_o,
  input  logic              node_ready_i,
  input  logic              reads_child_i,
  input  read_t             read_i,
  output word_t [Lanes-1:0] child_o,
  output logic              result_room_o,
  input  strobe_t           result_i,
  input  word_t [Lanes-1:0] result_data_i,

  // These are wlf_fold's.
  input  sweep_t            sweep_i,
  output strobe_t           copy_o,
  input  word_t [Lanes-1:0] right_i,
  output logic [8:0]        ends_o,
  input  fold_read_t        fold_read_i,
  output word_t             fold_word_o,
  output logic              fault_o
);

  localparam int unsigned Len = wots_len(LogW);

  node_req_t node;
  logic [4:0] top;
  logic [5:0] faults;
  logic awaits, outputs, swapped, is_end;

  wire clear = wipe_i.active;
  wire signs = req_i.plan.job == WotsSign;
  wire is_fors = SlhDsa && HasMerkle && req_i.plan.fors;
  wire arrives = result_i.valid && !is_end;
  wire arrived = arrives && result_i.last;

  // ---- The chains ----

  typedef struct packed {
    chain_req_t chain;
    logic       valid, digit_ready, fetch_valid;
  } requester_t;

  requester_t wots, fors;
  logic chain_valid, chain_ready;

  wlf_wots #(.HasMerkle(HasMerkle), .Wide(Lms)) u_wots (
    .clk_i, .clear_i(clear), .set_i, .plan_i(req_i.plan), .start_i(req_i.start && !is_fors),
    .wants_digit_o(rsp_o.wants_digit), .digit_i(req_i.digit), .digit_valid_i(req_i.digit_valid),
    .digit_ready_o(wots.digit_ready),
    .fetch_o(rsp_o.fetch), .fetch_valid_o(wots.fetch_valid), .fetched_i(req_i.fetched && !is_fors),
    .chain_o(wots.chain), .chain_valid_o(wots.valid), .chain_ready_i(chain_ready),
    .fault_o(faults[0])
  );

  if (SlhDsa && HasMerkle) begin : g_fors
    wlf_fors u_fors (
      .clk_i, .clear_i(clear), .set_i, .plan_i(req_i.plan), .start_i(req_i.start && is_fors),
      .index_valid_i(req_i.digit_valid), .index_ready_o(fors.digit_ready),
      .fetch_valid_o(fors.fetch_valid), .fetched_i(req_i.fetched),
      .chain_o(fors.chain), .chain_valid_o(fors.valid), .chain_ready_i(chain_ready),
      .fault_o(faults[4])
    );
  end else begin : g_no_fors
    assign {fors, faults[4]} = '0;
  end

  assign {chain_o, chain_valid, rsp_o.digit_ready, rsp_o.fetch_valid} = is_fors ? fors : wots;

  if (Lms || SlhDsa) begin : g_fold
    wlf_fold #(
      .Ends(wots_len(Lms ? 1 : 4)), .Paths(!HasMerkle ? 0 : SlhDsa ? 128 : 32),
      .Wipes(Checks), .Parity(Parity)
    ) u_fold (
      .clk_i, .clear_i(clear), .sweep_i,
      .collects_i(set_i.prefixed && !signs && !(is_fors && req_i.plan.job == RootOfLeaves)),
      .awaits_leaf_i(awaits && rsp_o.out_node.is_leaf),
      .chain_i(chain_o), .chain_valid_i(chain_valid), .chain_ready_o(chain_ready),
      .chain_valid_o, .chain_ready_i, .copy_o, .right_i,
      .owed_o(is_end), .result_i, .result_data_i,
      .count_o(ends_o), .read_i(fold_read_i), .word_o(fold_word_o), .fault_o(faults[5])
    );
  end else begin : g_no_fold
    wire unused_inputs = ^{sweep_i, right_i, fold_read_i};
    assign chain_valid_o = chain_valid;
    assign chain_ready   = chain_ready_i;
    assign {copy_o, is_end, ends_o, fold_word_o, faults[5]} = '0;
  end

  // ---- The nodes ----

  wlf_treehash #(.Count(Len), .HasMerkle(HasMerkle), .Pipelined(Pipelined)) u_treehash (
    .clk_i, .clear_i(clear), .set_i, .plan_i(req_i.plan), .start_i(req_i.start),
    .awaits_o(awaits), .outputs_o(outputs), .arrived_i(arrived), .out_ready_i,
    .out_node_o(rsp_o.out_node), .top_o(top), .node_o(node), .swapped_o(swapped),
    .node_valid_o, .node_ready_i, .fault_o(faults[1])
  );

  wire reads_below = (read_i.operand == OperandLeft) != swapped;

  wlf_stack #(
    .Lanes(Lanes), .Depth($clog2(Len + 1) + MerkleHeight), .Sram(SramStack),
    .Pipelined(Pipelined), .Parity(Parity)
  ) u_stack (
    .clk_i, .wipe_i, .write_i(arrives && awaits), .write_at_i({top, result_i.beat}),
    .data_i(result_data_i), .read_i(reads_child_i),
    .read_at_i({top - 5'(reads_below), read_i.beat}), .data_o(child_o), .fault_o(faults[2])
  );

  // The order of the nodes depends on no value, so a second treehash without values can run ahead.
  if (Ahead) begin : g_lookahead
    out_node_t unused_node;
    logic [7:0] unused_outputs;
    wire unused_address = ^node;

    wlf_treehash #(.Count(Len), .HasMerkle(HasMerkle), .Pipelined(Pipelined)) u_lookahead (
      .clk_i, .clear_i(clear), .set_i, .plan_i(req_i.plan), .start_i(req_i.start),
      .awaits_o(unused_outputs[0]), .outputs_o(unused_outputs[1]), .arrived_i(1'b1),
      .out_ready_i(1'b1), .out_node_o(unused_node), .top_o(unused_outputs[7:3]), .node_o,
      .swapped_o(unused_outputs[2]), .node_valid_o(node_comes_o), .node_ready_i(node_noted_i),
      .fault_o(faults[3])
    );
  end else begin : g_no_lookahead
    wire unused_noted = node_noted_i;
    assign {node_o, node_comes_o, faults[3]} = {node, node_valid_o, 1'b0};
  end

  // A signature's chains bypass treehash.
  always_ff @(posedge clk_i) begin
    rsp_o.holds_chain <= signs && (rsp_o.holds_chain || arrived) && !out_ready_i && !clear;
  end

  assign outputs_o     = signs || outputs && !is_end;
  assign result_room_o = signs ? !rsp_o.holds_chain : awaits;
  assign fault_o       = faults != 0;

endmodule
