// A register slice: no path crosses it. It passes an item every other cycle.
module wlf_slice #(
  parameter type T      = logic,
  parameter bit  Enable = 1'b1
) (
  input  logic clk_i,
  input  logic clear_i,
  input  T     data_i,
  input  logic valid_i,
  output logic ready_o,
  output T     data_o,
  output logic valid_o,
  input  logic ready_i
);

  if (Enable) begin : g_register
    assign valid_o = !ready_o;

    always_ff @(posedge clk_i) begin
      ready_o <= clear_i || (ready_o ? !valid_i : ready_i);
      if (ready_o) data_o <= data_i;
    end
  end else begin : g_wire
    assign data_o  = data_i;
    assign valid_o = valid_i;
    assign ready_o = ready_i;
  end

  wlf_handshake_check #(.T(T)) u_check (
    .clk_i, .off_i(clear_i), .valid_i(valid_o), .ready_i, .data_i(data_o)
  );

endmodule
