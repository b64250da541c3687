// A place where a pipelined design has a register, and a plain one has a wire.
module wlf_cut #(
  parameter type T      = logic,
  parameter bit  Enable = 1'b1
) (
  /* verilator lint_off UNUSEDSIGNAL */
  input  logic clk_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  T     d_i,
  output T     q_o
);

  if (Enable) begin : g_register
    always_ff @(posedge clk_i) q_o <= d_i;
  end else begin : g_wire
    assign q_o = d_i;
  end

endmodule
