// Asserts that what goes in is offered at the other end, unchanged and until it comes out, and
// that nothing else does.
module conduit #(
  parameter type T     = logic,
  parameter bit  Holds = 1'b1   // one item, from the next cycle on; or else it is a wire
) (
  input logic clk_i,
  input logic off_i,
  input logic in_i,
  input T     in_data_i,
  input logic offered_i,
  input logic out_i,
  input T     out_data_i
);

  logic held_q = 1'b0;
  T data_q;

  always_ff @(posedge clk_i) begin
    held_q <= !off_i && held_q ^ in_i ^ out_i;
    if (in_i) data_q <= in_data_i;
  end

  always_comb if (!off_i) begin
    each_comes_out_once: assert (Holds ? offered_i == held_q && !(held_q && in_i) : out_i == in_i);
    if (Holds ? offered_i : out_i) unchanged: assert (out_data_i == (Holds ? data_q : in_data_i));
  end

endmodule
