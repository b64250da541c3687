// What ulx3s.sv uses of the ECP5's PLL. Synthesis takes only the ports and the parameters.
// In a simulation it passes its input on, which must then have the output's frequency.
(* blackbox *)
module EHXPLLL #(
  parameter int CLKI_DIV     = 1,
  parameter int CLKFB_DIV    = 1,
  parameter int CLKOP_DIV    = 8,
  parameter int CLKOP_CPHASE = 0
) (
  input  logic CLKI,
  input  logic CLKFB,
  input  logic RST,
  input  logic STDBY,
  output logic CLKOP,
  output logic LOCK
);

`ifndef SYNTHESIS
  wire unused_settings = ^{CLKI_DIV, CLKFB_DIV, CLKOP_DIV, CLKOP_CPHASE, CLKFB, RST, STDBY};
  logic [3:0] cycles_q;

  initial {LOCK, cycles_q} = '0;

  always @(posedge CLKI) begin
    cycles_q <= cycles_q + 1'b1;
    if (&cycles_q) LOCK <= 1'b1;
  end

  assign CLKOP = CLKI;
`endif

endmodule
