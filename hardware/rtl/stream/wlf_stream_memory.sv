// A block RAM of values that zeroising overwrites. `data_i` must be constant soon after that
// starts.
module wlf_stream_memory import wlf_pkg::*; #(
  parameter int unsigned AddrBits = 7
) (
  input  logic                clk_i,
  input  wipe_t               wipe_i,
  input  logic                write_i,
  input  logic [AddrBits-1:0] write_address_i,
  input  logic [AddrBits-1:0] read_address_i,
  input  value_t              data_i,
  output value_t              data_o
);

  // The data needs a few cycles to settle, so one sweep of 256 would not do.
  if (AddrBits > 7) begin : g_too_deep
    $error("a wipe clears at most 128 values");
  end

  wire unused_sweep = ^wipe_i;

  wlf_stream_sram #(.Width($bits(value_t)), .Depth(2 ** AddrBits)) u_sram (
    .clk_i, .write_i(write_i || wipe_i.active),
    .write_address_i(wipe_i.active ? AddrBits'(wipe_i.address) : write_address_i),
    .read_address_i, .data_i, .data_o
  );

endmodule
