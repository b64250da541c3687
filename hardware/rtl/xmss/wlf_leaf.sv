// The leaf level: wlf_wots requests the chains, and wlf_treehash hashes their ends as they return.
// With `HasMerkle` the same two modules also serve key generation, signing and verifying.
module wlf_leaf import wlf_pkg::*; #(
  parameter int unsigned LogW      = 4,
  parameter bit          HasMerkle = 1'b0,
  parameter bit          Ahead     = 1'b0,  // it gives each node's address before its children
  parameter bit          Pipelined = 1'b0,
  parameter bit          SramStack = 1'b0,
  parameter bit          Parity    = 1'b0
) (
  input  logic          clk_i,
  input  wipe_t         wipe_i,
  input  treehash_req_t req_i,
  output treehash_rsp_t rsp_o,
  output logic          out_valid_o,  // `result_i` is for the level above
  input  logic          out_ready_i,

  output chain_req_t    chain_o,
  output logic          chain_valid_o,
  input  logic          chain_ready_i,
  output node_req_t     node_o,
  output logic          node_comes_o,
  input  logic          node_noted_i,
  output logic          node_valid_o,
  input  logic          node_ready_i,
  input  value_t        result_i,
  input  logic          result_valid_i,
  output logic          result_ready_o,
  output logic          fault_o
);

  node_req_t node, coming;  // `node` gives the children, and `coming` the address
  logic treehash_outputs, treehash_takes, wots_fault, treehash_fault, lookahead_fault;

  wire unused_halves = ^{node, coming};
  wire signs = HasMerkle && req_i.plan.job == WotsSign;

  wlf_wots #(.LogW(LogW), .HasMerkle(HasMerkle)) u_wots (
    .clk_i, .clear_i(wipe_i.active), .plan_i(req_i.plan), .start_i(req_i.start),
    .digit_i(req_i.digit), .digit_valid_i(req_i.digit_valid), .digit_ready_o(rsp_o.digit_ready),
    .fetch_o(rsp_o.fetch), .fetch_valid_o(rsp_o.fetch_valid), .fetched_i(req_i.fetched),
    .chain_o, .chain_valid_o, .chain_ready_i, .fault_o(wots_fault)
  );

  wlf_treehash #(
    .Count(wots_len(LogW)), .HasMerkle(HasMerkle), .Pipelined(Pipelined), .Sram(SramStack),
    .Parity(Parity)
  ) u_treehash (
    .clk_i, .wipe_i, .plan_i(req_i.plan), .start_i(req_i.start),
    .value_i(result_i), .value_valid_i(result_valid_i && !signs), .value_ready_o(treehash_takes),
    .node_o(node), .node_valid_o, .node_ready_i,
    .out_valid_o(treehash_outputs), .out_ready_i, .out_node_o(rsp_o.out_node),
    .fault_o(treehash_fault)
  );

  // The order of the nodes depends on no value, so a second treehash without values can run ahead.
  if (Ahead) begin : g_lookahead
    out_node_t out_node;
    logic looks_ahead_q, unused_ready, unused_valid;
    wire unused_fields = ^{out_node.is_leaf, out_node.leaf};

    always_ff @(posedge clk_i) begin
      looks_ahead_q <= (looks_ahead_q || req_i.start && !signs) && !out_node.root && !wipe_i.active;
    end

    wlf_treehash #(
      .Count(wots_len(LogW)), .HasMerkle(HasMerkle), .Pipelined(Pipelined)
    ) u_lookahead (
      .clk_i, .wipe_i, .plan_i(req_i.plan), .start_i(req_i.start),
      .value_i('0), .value_valid_i(looks_ahead_q), .value_ready_o(unused_ready),
      .node_o(coming), .node_valid_o(node_comes_o), .node_ready_i(node_noted_i),
      .out_valid_o(unused_valid), .out_ready_i(1'b1), .out_node_o(out_node),
      .fault_o(lookahead_fault)
    );
  end else begin : g_no_lookahead
    wire unused_noted = node_noted_i;
    assign {coming, node_comes_o, lookahead_fault} = {node, node_valid_o, 1'b0};
  end

  assign node_o = '{coming.leaf, coming.kind, coming.height, coming.index, node.left, node.right};

  assign out_valid_o    = signs ? result_valid_i : treehash_outputs;
  assign result_ready_o = signs ? out_ready_i : treehash_takes;
  assign fault_o        = wots_fault || treehash_fault || lookahead_fault;

endmodule
