// An SRAM of values for wlf_fold, written by beats and read by words. A read comes first, and its
// word in the next cycle.
module wlf_fold_memory import wlf_pkg::*; #(
  parameter int unsigned Values = 2,
  parameter bit          Wipes  = 1'b0,  // zeroising sweeps it, and must last 2,048 cycles or more
  parameter bit          Parity = 1'b0
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  sweep_t      sweep_i,
  input  logic        write_i,
  input  logic [8:0]  write_value_i,
  input  logic [1:0]  write_beat_i,
  input  word_t [1:0] data_i,       // zero while it is zeroised
  input  logic        read_i,
  input  logic [8:0]  read_value_i,
  input  logic [2:0]  read_word_i,
  output word_t       word_o,
  output logic        fault_o
);

  localparam int unsigned Rows = 4 * Values;

  word_t [1:0] row;
  logic lane_q;

  // Past its end the sweep reads, so that the SRAM's own output keeps nothing.
  wire wipes = Wipes && clear_i;
  wire [10:0] swept = ~sweep_i[10:0];
  wire sweeps = wipes && 32'(swept) < Rows;
  wire [10:0] address = sweeps ? swept : wipes ? '0
                      : read_i ? {read_value_i, ~read_word_i[1:0]} : {write_value_i, write_beat_i};
  wire unused_bits = ^{sweep_i, address};

  wlf_memory #(.Words(2), .Depth(Rows), .Checked(Parity)) u_memory (
    .clk_i, .read_i(read_i || wipes), .write_i(wipes ? sweeps : write_i && !read_i),
    .address_i(address[$clog2(Rows)-1:0]), .data_i, .data_o(row), .fault_o
  );

  always_ff @(posedge clk_i) lane_q <= !read_word_i[2];

  assign word_o = row[lane_q];

endmodule
