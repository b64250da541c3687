// An SRAM of words. With `Checked` each word has a bit of odd parity, so that reading a flipped
// bit, or an output that is stuck at zero, raises `fault_o` in the cycle in which the data comes.
module wlf_memory import wlf_pkg::*; #(
  parameter int unsigned Words   = 1,  // at each address
  parameter int unsigned Depth   = 2,
  parameter bit          Checked = 1'b0
) (
  input  logic                     clk_i,
  input  logic                     read_i,
  input  logic                     write_i,  // it comes first
  input  logic [$clog2(Depth)-1:0] address_i,
  input  word_t [Words-1:0]        data_i,
  output word_t [Words-1:0]        data_o,
  output logic                     fault_o
);

  typedef logic [$bits(word_t)+32'(Checked)-1:0] code_t;

  code_t [Words-1:0] written, stored;
  logic [Words-1:0] even;
  logic has_read_q;

  for (genvar i = 0; i < Words; i++) begin : g_words
    assign written[i] = code_t'({~^data_i[i], data_i[i]});
    assign data_o[i]  = word_t'(stored[i]);
    assign even[i]    = ~^stored[i];
  end

  wlf_sram #(.Width($bits(written)), .Depth(Depth)) u_sram (
    .clk_i, .enable_i(read_i || write_i), .write_i, .address_i, .data_i(written), .data_o(stored)
  );

  always_ff @(posedge clk_i) has_read_q <= read_i && !write_i;

  assign fault_o = Checked && has_read_q && even != 0;

endmodule
