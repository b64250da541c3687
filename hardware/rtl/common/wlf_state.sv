// A state register. With `Checked` it has a parity bit, so that one flipped bit raises `fault_o`.
module wlf_state #(
  parameter type T       = logic,
  parameter bit  Checked = 1'b1
) (
  input  logic clk_i,
  input  T     d_i,
  output T     q_o,
  output logic fault_o
);

  (* fsm_encoding = "none" *) logic [$bits(T):0] code_q;

  always_ff @(posedge clk_i) code_q <= {Checked && ^d_i, d_i};

  assign q_o     = T'(code_q[$bits(T)-1:0]);
  assign fault_o = Checked && ^code_q;

endmodule
