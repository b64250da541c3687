// VERDICT, the comparison that ends RFC 8391's algorithm 14. Each word of the root that matches
// sets an eighth of it, so no single bit decides it. verdict_proof.sv proves that it fails closed.
//
// The zeroes after a short root always match, so they count only if its last word did.
module wlf_verdict import wlf_pkg::*, wlf_codes_pkg::*; (
  input  logic          clk_i,
  input  disturbances_t disturbances_i,
  input  logic [4:0]    height_i,

  input  word_t         word_i,      // from the buffer
  input  logic [2:0]    position_i,  // of that word in its value
  input  logic          is_index_i,
  input  logic          is_root_i,
  input  logic          is_padding_i,
  input  word_t         result_i,    // the computed root's word, a cycle before the buffer's
  output word_t         verdict_o
);

  word_t expected_q;
  logic matched_q, last_matched_q;
  logic intact_q;  // nothing has gone wrong since the last command was written

  // The index is 32 bytes wide, and only the tree's bits of its last word may be set.
  wire word_t index_bits = position_i == 7 ? 32'(leaf_mask(height_i)) : '0;
  wire outside_tree = is_index_i && (word_i & ~index_bits) != 0;

  always_ff @(posedge clk_i) begin
    intact_q   <= (intact_q || disturbances_i.command) && !disturbances_i.error && !outside_tree;
    expected_q <= result_i;
    matched_q  <= is_root_i && word_i == expected_q && (!is_padding_i || last_matched_q);
    if (is_root_i && !is_padding_i) last_matched_q <= word_i == expected_q;
    for (int i = 0; i < 8; i++) begin
      if (matched_q && position_i == 3'(i + 1)) verdict_o[4*i+:4] <= VERDICT_VALID[4*i+:4];
    end
    if (disturbances_i.input_changed || disturbances_i.error || !intact_q) begin
      verdict_o <= VERDICT_INVALID;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!disturbances_i.error) begin
    if (is_root_i) compares_the_same_word: assert ($stable(position_i));
  end
`endif

endmodule
