// An optional pipeline register: with `Enable` it delays by a cycle, and without it is a wire.
module wlf_pipe_reg #(
  parameter type T      = logic,
  parameter bit  Enable = 1'b1
) (
  input  logic clk_i,
  input  T     d_i,
  output T     q_o
);

  if (Enable) begin : g_register
    always_ff @(posedge clk_i) q_o <= d_i;
  end else begin : g_wire
    wire unused_clk = clk_i;
    assign q_o = d_i;
  end

endmodule
