// The base-16 digits of a digest, which comes a word at a time, and then those of its checksum.
module wlf_mote_digits import wlf_pkg::*, wlf_mote_pkg::*; (
  input  logic       clk_i,
  input  logic       wipe_i,
  input  word_t      data_i,
  input  logic       write_i,
  input  logic [7:0] chain_i,
  output logic       in_turn_o,  // the checksum is only right if the chains come in order
  output digit_t     digit_o,
  input  logic       take_i
);

  localparam logic [6:0] Chains = 7'(wots_len(4));

  digit_t [7:0] word_q;
  logic [9:0] checksum_q;
  logic [6:0] next_q;

  wire is_first = chain_i == 0;
  wire in_checksum = chain_i[6];
  wire digit_t [3:0] checksum = {12'(checksum_q), 4'd0};

  assign in_turn_o = is_first || chain_i == 8'(next_q) && next_q != Chains;
  assign digit_o   = in_checksum ? checksum[~chain_i[1:0]] : word_q[chain_i[2:0]^3'd1];

  always_ff @(posedge clk_i) begin
    if (write_i) word_q <= data_i;
    if (take_i) next_q <= chain_i[6:0] + 1'b1;
    if (take_i && !in_checksum) checksum_q <= (is_first ? '0 : checksum_q) + {6'd0, ~digit_o};
    if (wipe_i) {next_q, checksum_q} <= '0;
  end

endmodule
