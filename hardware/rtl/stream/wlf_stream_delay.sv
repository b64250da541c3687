// Delays a value by `Cycles`, in block RAM.
module wlf_stream_delay import wlf_pkg::*; #(
  parameter int unsigned Cycles = 3
) (
  input  logic   clk_i,
  input  wipe_t  wipe_i,
  input  value_t d_i,
  output value_t q_o
);

  // The read takes one cycle, and the register after it another.
  localparam int unsigned Lead = Cycles - 2;
  localparam int unsigned AddrBits = bits_for(Lead + 1);

  logic [AddrBits-1:0] write_q, read_q;
  value_t stored;

  wlf_stream_memory #(.AddrBits(AddrBits)) u_memory (
    .clk_i, .wipe_i, .write_i(1'b1), .write_address_i(write_q), .read_address_i(read_q),
    .data_i(d_i), .data_o(stored)
  );

  always_ff @(posedge clk_i) begin
    write_q <= wipe_i.active ? AddrBits'(Lead) : write_q + 1'b1;
    read_q  <= wipe_i.active ? '0 : read_q + 1'b1;
    q_o     <= stored;
  end

endmodule
