// A leaf: every chain from its secret to its end, folded into an L-tree as the ends come out.
module wlf_leaf import wlf_pkg::*; #(
  parameter int unsigned LogW      = 4,
  parameter bit          Pipelined = 1'b0
) (
  input  logic       clk_i,
  input  wipe_t      wipe_i,
  input  logic       start_i,
  output logic       leaf_valid_o,  // `result_i` is the leaf
  input  logic       leaf_ready_i,

  output chain_req_t chain_o,
  output logic       chain_valid_o,
  input  logic       chain_ready_i,
  output node_req_t  node_o,
  output logic       node_valid_o,
  input  logic       node_ready_i,
  input  value_t     result_i,
  input  logic       result_valid_i,
  output logic       result_ready_o
);

  if (LogW < 2 || LogW > 8) begin : g_bad_w
    $error("LogW must be from 2 to 8");
  end

  localparam int unsigned Len = wots_len(LogW);

  logic [7:0] index_q;

  assign chain_o = '{fresh: 1'b1, index: index_q, steps: 8'(2 ** LogW - 1), default: '0};

  always_ff @(posedge clk_i) begin
    if (chain_valid_o && chain_ready_i) begin
      index_q       <= index_q + 1'b1;
      chain_valid_o <= index_q != 8'(Len - 1);
    end
    if (start_i || wipe_i.active) {index_q, chain_valid_o} <= {8'd0, !wipe_i.active};
  end

  wlf_fold #(.Count(Len), .Kind(AdrsLtree), .Pipelined(Pipelined)) u_ltree (
    .clk_i, .wipe_i,
    .value_i(result_i), .value_valid_i(result_valid_i), .value_ready_o(result_ready_o),
    .node_o, .node_valid_o, .node_ready_i,
    .root_valid_o(leaf_valid_o), .root_ready_i(leaf_ready_i)
  );

endmodule
