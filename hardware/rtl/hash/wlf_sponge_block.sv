// Collects a message's words into a block for SHAKE, so that the next one fills while the last is
// being permuted. It ends the padding (FIPS 202, section 5.1) that the last word begins.
module wlf_sponge_block import wlf_pkg::*; (
  input  logic         clk_i,
  input  logic         clear_i,
  input  hash_e        hash_i,
  input  sponge_t      sponge_i,
  input  logic         sponge_valid_i,
  output logic         sponge_ready_o,  // it stays so until the block is full
  output word_t [41:0] block_o,
  output logic         last_o,
  output logic         longer_o,
  output tag_t         tag_o,
  output logic         valid_o,
  input  logic         ready_i
);

  word_t [41:0] words_q;
  logic [5:0] position_q;

  wire [5:0] last_position = hash_i == Shake256 ? 6'd33 : 6'd41;

  always_ff @(posedge clk_i) begin
    if (sponge_valid_i && sponge_ready_o) begin
      for (int i = 0; i < 42; i++) if (position_q == 6'(i)) words_q[i] <= swap_bytes(sponge_i.word);
      {last_o, longer_o, tag_o} <= {sponge_i.last, sponge_i.longer, sponge_i.tag};
      position_q <= position_q + 1'b1;
      valid_o    <= sponge_i.last || position_q == last_position;
    end
    if (valid_o && ready_i || clear_i) begin
      {words_q, position_q, valid_o, last_o, longer_o, tag_o} <= '0;
    end
  end

  always_comb begin
    block_o = words_q;
    block_o[33][31] |= last_o && hash_i == Shake256;
    block_o[41][31] |= last_o && hash_i != Shake256;
  end

  assign sponge_ready_o = !valid_o;

endmodule
