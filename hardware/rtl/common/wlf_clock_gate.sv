// A clock gate. The latch holds the enable while the clock is high, so no pulse is cut short.
//
// Replace this module with your library's cell. It is in Verilog-2005, for every export's sake.
module wlf_clock_gate (
  input  wire clk_i,
  input  wire enable_i,
  input  wire test_enable_i,
  output wire clk_o
);

  reg enabled;

  // verilator lint_off LATCH
  always @* if (!clk_i) enabled = enable_i || test_enable_i;
  // verilator lint_on LATCH

  assign clk_o = clk_i && enabled;

endmodule
