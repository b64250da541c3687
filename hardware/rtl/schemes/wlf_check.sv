// Watches over SIGN, so that one fault gives the right signature or an alert.
//
// The signature itself is checked by comparing values, which the tree level brings here. That
// cannot show a command that changed before both computations, or one that stops short. Zeroising
// that nobody asked for is a fault too, at any time.
module wlf_check import wlf_pkg::*; #(
  parameter int unsigned CommandBits = 1
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,
  input  logic                   starts_i,    // SIGN has been written
  input  logic                   refused_i,
  input  logic                   ends_i,
  input  logic                   wiping_i,
  input  logic                   stops_i,     // software or an alarm asks for zeroising

  input  logic [CommandBits-1:0] command_i,
  input  logic                   changes_i,   // the design itself changes the command now
  input  logic                   written_i,   // an input is written
  input  logic                   listens_i,
  input  logic                   advances_i,  // the work goes on, or waits for a memory outside

  input  logic                   compares_i,
  input  word_t                  word_i,      // from the buffer
  input  word_t                  result_i,    // what it should be, a cycle earlier
  output logic                   fault_o      // it counts even while zeroising
);

  word_t expected_q;
  logic [9:0] stalled_q;  // many times what a hash or a move takes
  logic signing_q, wiped_q, stopped_q, parity_q, changed_q, listened_q;

  wire differs = compares_i && word_i != expected_q;
  wire is_disturbed = parity_q != ^command_i && !changed_q || written_i && !listened_q;
  wire is_wrong = wiping_i ? !wiped_q && !stopped_q
                           : signing_q && (differs || is_disturbed || stalled_q == '1);

  always_ff @(posedge clk_i) begin
    {expected_q, parity_q}             <= {result_i, ^command_i};
    {stopped_q, changed_q, listened_q} <= {stops_i, changes_i, listens_i};
    stalled_q <= signing_q && !advances_i && !listens_i ? stalled_q + 1'b1 : '0;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {signing_q, wiped_q, fault_o} <= 3'b010;
    end else begin
      signing_q <= (signing_q || starts_i) && !refused_i && !ends_i && !wiping_i;
      wiped_q   <= wiping_i;
      fault_o   <= is_wrong;
    end
  end

endmodule
