// Requests every chain (RFC 8391, algorithm 4) of every `Stride`th leaf, one in each cycle.
module wlf_stream_chains import wlf_pkg::*, wlf_stream_pkg::*; #(
  parameter int unsigned Len    = 67,
  parameter int unsigned Stride = 1
) (
  input  logic       clk_i,
  input  logic       clear_i,
  input  logic       start_i,
  input  index_t     first_i,
  input  index_t     span_i,  // the bits in which the subtree's leaves differ
  output index_t     leaf_o,
  output logic [7:0] chain_o,
  output logic       last_o,  // of its leaf
  output logic       valid_o,
  input  logic       ready_i
);

  logic last_leaf_q;

  assign last_o = chain_o == 8'(Len - 1);

  always_ff @(posedge clk_i) begin
    last_leaf_q <= &(leaf_o | index_t'(Stride - 1) | ~span_i);
    if (valid_o && ready_i) begin
      chain_o <= chain_o + 1'b1;
      if (last_o) {valid_o, leaf_o, chain_o} <= {!last_leaf_q, leaf_o + index_t'(Stride), 8'd0};
    end
    if (start_i) {valid_o, leaf_o} <= {1'b1, first_i};
    if (clear_i) {valid_o, leaf_o, chain_o} <= '0;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (start_i && !clear_i) starts_while_idle: assert (!valid_o);
`endif

endmodule
