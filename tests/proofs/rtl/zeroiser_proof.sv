// Zeroising starts with each reset, request or alarm, and does not end until its countdown has
// passed every address since the last of them. One address, any one, stands for each.
module zeroiser_proof #(
  parameter int unsigned Bits = 8
) (
  input logic clk_i,
  input logic rst_ni,
  input logic asked_i,
  input logic alarm_i
);

  logic active_o;
  wlf_pkg::sweep_t countdown_o;

  wlf_zeroiser #(.Bits(Bits)) dut (.ends_o(), .done_o(), .*);

  logic started_q = 1'b0, swept_q;
  logic [Bits-1:0] watched_q;

  always_ff @(posedge clk_i) begin
    {started_q, watched_q} <= {1'b1, watched_q};
    if (active_o && countdown_o == watched_q) swept_q <= 1'b1;
    if (!rst_ni || asked_i || alarm_i) swept_q <= 1'b0;
  end

  always_comb begin
    if (!started_q) assume (!rst_ni);
    if (!active_o) ends_after_a_whole_sweep: assert (swept_q);

    it_ends: cover (!active_o);
  end

  // For induction.
  always_comb begin
    if (!active_o) assert (&dut.countdown_q && !dut.held_q && !dut.requested_q);
    if (!dut.held_q && countdown_o < watched_q) assert (swept_q);
  end

endmodule
