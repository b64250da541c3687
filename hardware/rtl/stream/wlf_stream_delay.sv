// Delays its input by `Cycles`, in block RAM.
module wlf_stream_delay import wlf_pkg::*; #(
  parameter type         T      = value_t,
  parameter int unsigned Cycles = 3
) (
  input  logic  clk_i,
  input  wipe_t wipe_i,
  input  T      d_i,
  output T      q_o
);

  localparam int unsigned Lead = Cycles - 2;
  localparam int unsigned AddrBits = bits_for(Lead + 1);

  logic [AddrBits-1:0] write_q, read_q;
  wire unused_sweep = ^wipe_i;

  wlf_stream_memory #(.T(T), .AddrBits(AddrBits)) u_memory (
    .clk_i, .wipes_i(wipe_i.active), .sweep_i(AddrBits'(wipe_i.address)), .write_i(1'b1),
    .write_address_i(write_q), .read_address_i(read_q), .data_i(d_i), .data_o(q_o)
  );

  // Zeroising reads the word that is furthest from its last writes.
  always_ff @(posedge clk_i) begin
    write_q <= wipe_i.active ? AddrBits'(Lead - 1) : write_q + 1'b1;
    read_q  <= wipe_i.active ? '1 : read_q + 1'b1;
  end

endmodule
