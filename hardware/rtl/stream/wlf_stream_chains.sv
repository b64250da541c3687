// Requests every chain (RFC 8391, algorithm 4) of every `Stride`th leaf, while its end has room.
module wlf_stream_chains import wlf_pkg::*, wlf_stream_pkg::*; #(
  parameter int unsigned Len    = 67,
  parameter int unsigned Stride = 1,
  parameter int unsigned Room   = 128
) (
  input  logic      clk_i,
  input  logic      clear_i,
  input  logic      start_i,
  input  index_t    first_i,
  input  index_t    span_i,   // the bits in which the subtree's leaves differ
  input  logic      freed_i,  // a chain's end has left its FIFO
  output job_adrs_t chain_o,
  output logic      chain_valid_o,
  input  logic      chain_ready_i
);

  logic [bits_for(Room+1)-1:0] room_q;
  logic [7:0] chain_q;
  index_t leaf_q;
  logic running_q, last_leaf_q;

  wire taken = chain_valid_o && chain_ready_i;

  assign chain_o       = '{kind: AdrsOts, leaf: leaf_q, major: chain_q, minor: '0};
  assign chain_valid_o = running_q && room_q != 0;

  always_ff @(posedge clk_i) begin
    last_leaf_q <= &(leaf_q | index_t'(Stride - 1) | ~span_i);
    if (freed_i != taken) room_q <= taken ? room_q - 1'b1 : room_q + 1'b1;
    if (taken) chain_q <= chain_q + 1'b1;
    if (taken && chain_q == 8'(Len - 1)) begin
      {running_q, leaf_q, chain_q} <= {!last_leaf_q, leaf_q + index_t'(Stride), 8'd0};
    end
    if (start_i) {running_q, leaf_q} <= {1'b1, first_i};
    if (clear_i) {running_q, leaf_q, chain_q, room_q} <= {33'd0, $bits(room_q)'(Room)};
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) begin
    if (start_i) starts_while_idle: assert (!running_q);
    if (freed_i) frees_what_was_taken: assert (32'(room_q) < Room);
  end
`endif

endmodule
