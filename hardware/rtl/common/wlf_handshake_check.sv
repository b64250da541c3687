// Asserts the rule of every socket: an offer stands, unchanged, until it is taken.
module wlf_handshake_check #(
  parameter type T = logic
) (
  /* verilator lint_off UNUSEDSIGNAL */
  input logic clk_i,
  input logic off_i,
  input logic valid_i,
  input logic ready_i,
  input T     data_i
  /* verilator lint_on UNUSEDSIGNAL */
);

`ifndef SYNTHESIS
  offer_stands :
  assert property (@(posedge clk_i) disable iff (off_i)
      valid_i && !ready_i |=> valid_i && $stable(data_i));
`endif

endmodule
