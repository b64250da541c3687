// The way into scan test. A request zeroises the design, and only then do the scan enable and the
// test reset take effect. From there on the design keeps zeroising, until `rst_ni` ends test mode.
//
// Keep this module's two flip-flops out of the scan chains.
module wlf_test_mode (
  input  logic clk_i,
  input  logic rst_ni,

  input  logic test_mode_i,
  input  logic test_rst_ni,
  input  logic scan_enable_i,
  output logic scan_enable_o,
  output logic test_ready_o,

  output logic rst_no,       // for every other flip-flop
  output logic requested_o,
  output logic zeroise_o,
  input  logic wiped_i       // zeroising ends in this cycle
);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {requested_o, test_ready_o} <= '0;
    end else begin
      if (test_mode_i) requested_o <= 1'b1;
      if (requested_o && wiped_i) test_ready_o <= 1'b1;
    end
  end

  assign zeroise_o     = test_mode_i && !requested_o || test_ready_o;
  assign scan_enable_o = scan_enable_i && test_ready_o;
  assign rst_no        = rst_ni && (test_rst_ni || !test_ready_o);

endmodule
