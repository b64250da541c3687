// What watches over SIGN, so that one fault gives the right signature or an alert.
//
// The signature is checked by comparing values, which the tree level brings here. That cannot show
// a command that changed before both computations, nor one that never ends.
module wlf_check import wlf_pkg::*; #(
  parameter int unsigned CommandBits = 1
) (
  input  logic                   clk_i,
  input  logic                   signs_i,
  input  logic [CommandBits-1:0] command_i,   // it must hold while `holds_i`
  input  logic                   holds_i,
  input  logic                   advances_i,  // the work goes on, or waits for something outside
  input  logic                   compares_i,
  input  word_t                  word_i,      // from the buffer
  input  word_t                  result_i,    // what it should be, a cycle earlier
  output logic                   fault_o
);

  word_t expected_q;
  logic [9:0] stalled_q;  // many times what a hash or a move takes
  logic parity_q, held_q;

  wire differs = compares_i && word_i != expected_q;
  wire has_changed = held_q && holds_i && parity_q != ^command_i;

  always_ff @(posedge clk_i) begin
    {expected_q, parity_q, held_q} <= {result_i, ^command_i, holds_i};
    stalled_q <= signs_i && !advances_i ? stalled_q + 1'b1 : '0;
    fault_o   <= signs_i && (differs || stalled_q == '1) || has_changed;
  end

endmodule
