// The leaf level: wlf_wots requests the chains, and wlf_treehash hashes their ends as they return.
// With `HasMerkle` the same two modules also serve key generation, signing and verifying.
module wlf_leaf import wlf_pkg::*; #(
  parameter int unsigned Lanes        = 2,
  parameter int unsigned LogW         = 4,
  parameter bit          HasMerkle    = 1'b0,
  parameter int unsigned MerkleHeight = 0,     // of the tallest tree that it builds
  parameter bit          Ahead        = 1'b0,  // it gives each node's address before its children
  parameter bit          Pipelined    = 1'b0,
  parameter bit          SramStack    = 1'b0,
  parameter bit          Parity       = 1'b0
) (
  input  logic              clk_i,
  input  wipe_t             wipe_i,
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
  output logic              fault_o
);

  localparam int unsigned Len = wots_len(LogW);

  node_req_t node;
  logic [4:0] top;
  logic [3:0] faults;
  logic awaits, outputs, swapped;

  wire clear = wipe_i.active;
  wire signs = req_i.plan.job == WotsSign;
  wire arrived = result_i.valid && result_i.last;

  wlf_wots #(.LogW(LogW), .HasMerkle(HasMerkle)) u_wots (
    .clk_i, .clear_i(clear), .plan_i(req_i.plan), .start_i(req_i.start),
    .wants_digit_o(rsp_o.wants_digit), .digit_i(req_i.digit), .digit_valid_i(req_i.digit_valid),
    .digit_ready_o(rsp_o.digit_ready),
    .fetch_o(rsp_o.fetch), .fetch_valid_o(rsp_o.fetch_valid), .fetched_i(req_i.fetched),
    .chain_o, .chain_valid_o, .chain_ready_i, .fault_o(faults[0])
  );

  wlf_treehash #(.Count(Len), .HasMerkle(HasMerkle), .Pipelined(Pipelined)) u_treehash (
    .clk_i, .clear_i(clear), .plan_i(req_i.plan), .start_i(req_i.start),
    .awaits_o(awaits), .outputs_o(outputs), .arrived_i(arrived), .out_ready_i,
    .out_node_o(rsp_o.out_node), .top_o(top), .node_o(node), .swapped_o(swapped),
    .node_valid_o, .node_ready_i, .fault_o(faults[1])
  );

  wire reads_below = (read_i.operand == OperandLeft) != swapped;

  wlf_stack #(
    .Lanes(Lanes), .Depth($clog2(Len + 1) + MerkleHeight), .Sram(SramStack),
    .Pipelined(Pipelined), .Parity(Parity)
  ) u_stack (
    .clk_i, .wipe_i, .write_i(result_i.valid && awaits), .write_at_i({top, result_i.beat}),
    .data_i(result_data_i), .read_i(reads_child_i),
    .read_at_i({top - 5'(reads_below), read_i.beat}), .data_o(child_o), .fault_o(faults[2])
  );

  // The order of the nodes depends on no value, so a second treehash without values can run ahead.
  if (Ahead) begin : g_lookahead
    out_node_t unused_node;
    logic [7:0] unused_outputs;
    wire unused_address = ^node;

    wlf_treehash #(.Count(Len), .HasMerkle(HasMerkle), .Pipelined(Pipelined)) u_lookahead (
      .clk_i, .clear_i(clear), .plan_i(req_i.plan), .start_i(req_i.start),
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

  assign outputs_o     = signs || outputs;
  assign result_room_o = signs ? !rsp_o.holds_chain : awaits;
  assign fault_o       = faults != 0;

endmodule
