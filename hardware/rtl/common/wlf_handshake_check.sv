// Asserts the rule of valid/ready: once valid is high, it and the data hold until ready is high.
module wlf_handshake_check #(
  parameter type T = logic
) (
  input logic clk_i,
  input logic off_i,
  input logic valid_i,
  input logic ready_i,
  input T     data_i
);

`ifndef SYNTHESIS
  offer_stands :
  assert property (@(posedge clk_i) disable iff (off_i)
      valid_i && !ready_i |=> valid_i && $stable(data_i));
`else
  wire unused_inputs = ^{clk_i, off_i, valid_i, ready_i, data_i};
`endif

endmodule
