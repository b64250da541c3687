// Times zeroising, whose countdown sweeps the memories. It also follows a reset, so few other
// registers need one. It ends with DONE only if software asked for it.
//
// The countdown keeps running while an alarm is held, or no memory would be cleared until the
// alarm's end. It then starts again, so that it always ends with whole sweeps.
module wlf_zeroiser import wlf_pkg::*; #(
  parameter int unsigned Bits = 8
) (
  input  logic   clk_i,
  input  logic   rst_ni,
  input  logic   asked_i,
  input  logic   alarm_i,
  output logic   active_o,
  output sweep_t countdown_o,
  output logic   ends_o,  // in this cycle
  output logic   done_o
);

  logic [Bits-1:0] countdown_q;
  logic asked_q, requested_q, held_q;

  wire requests = asked_i || alarm_i;
  wire restarts = requests ? !requested_q : held_q;

  assign countdown_o = sweep_t'(countdown_q);
  assign ends_o      = active_o && countdown_q == 0 && !requests && !held_q;
  assign done_o      = ends_o && asked_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {active_o, countdown_q}        <= '1;
      {asked_q, requested_q, held_q} <= '0;
    end else begin
      {requested_q, held_q} <= {requests, requests && requested_q};
      if (active_o) countdown_q <= restarts ? '1 : countdown_q - 1'b1;
      if (requests) {active_o, asked_q} <= {1'b1, !alarm_i};
      if (ends_o) {active_o, asked_q} <= '0;
    end
  end

endmodule
