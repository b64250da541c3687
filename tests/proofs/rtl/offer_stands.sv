// The rule of valid/ready: an offer stands, unchanged, until it is taken. It is assumed of a
// design's surroundings, and asserted of the design.
module offer_stands #(
  parameter type T       = logic,
  parameter bit  Assumed = 1'b0
) (
  input logic clk_i,
  input logic off_i,
  input logic valid_i,
  input logic ready_i,
  input T     data_i
);

  logic waiting_q = 1'b0;
  T data_q;

  always_ff @(posedge clk_i) {waiting_q, data_q} <= {valid_i && !ready_i && !off_i, data_i};

  wire stands = off_i || !waiting_q || valid_i && data_i == data_q;

  if (Assumed) always_comb assume (stands);
  else always_comb offer_stands: assert (stands);

endmodule
