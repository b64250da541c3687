// A block RAM that zeroising overwrites, with a register after it, since its output is slow. So a
// read takes two cycles. `data_i` must be constant through the whole of the last sweep.
module wlf_stream_memory #(
  parameter type         T        = logic,
  parameter int unsigned AddrBits = 7
) (
  input  logic                clk_i,
  input  logic                wipes_i,
  input  logic [AddrBits-1:0] sweep_i,
  input  logic                write_i,
  input  logic [AddrBits-1:0] write_address_i,
  input  logic [AddrBits-1:0] read_address_i,
  input  T                    data_i,
  output T                    data_o
);

  T stored;

  wlf_stream_sram #(.Width($bits(T)), .Depth(2 ** AddrBits)) u_sram (
    .clk_i, .write_i(write_i || wipes_i), .write_address_i(wipes_i ? sweep_i : write_address_i),
    .read_address_i, .data_i, .data_o(stored)
  );

  always_ff @(posedge clk_i) data_o <= stored;

endmodule
