// LEAF's variants, in which software feeds the leaf level a digit for each chain. It gives a
// signature's values too, or takes them. So several chains and nodes can be in flight at once.
// In `stream`, it gives a batch of signatures: each with its path, and each value with its leaf.
module wlf_feed import wlf_pkg::*, wlf_codes_pkg::*, wlf_top_pkg::*; #(
  parameter int unsigned LogW    = 4,
  parameter bit          Batches = 1'b0
) (
  input  logic          clk_i,
  input  logic          busy_i,
  input  logic [2:0]    variant_i,   // 0 for any other command
  input  logic [4:0]    height_i,
  input  feed_t         feed_i,
  output logic          wants_digit_o,
  output logic          has_chain_o,
  output logic          capturing_o,

  output treehash_req_t treehash_o,
  input  treehash_rsp_t treehash_i,
  input  logic          finished_i,  // the result has a new value
  output logic          ends_o       // that is the command's last
);

  treehash_op_e job_q;
  logic [LogW-1:0] digit_q;
  logic [bits_for(wots_len(LogW))-1:0] taken_q;
  leaf_t leaf_q;
  logic has_digit_q;

  wire unused_fields = ^{treehash_i, feed_i};
  wire is_last = job_q != WotsSign || 32'(taken_q) == wots_len(LogW) - 1;

  always_ff @(posedge clk_i) begin
    job_q <= variant_i == LEAF_SIGN ? WotsSign : variant_i == LEAF_VERIFY ? RootFromSig : GenLeaf;
    if (feed_i.gives) {has_digit_q, digit_q, leaf_q} <= {1'b1, feed_i.digit[LogW-1:0], feed_i.leaf};
    if (treehash_i.digit_ready) has_digit_q <= 1'b0;
    if (feed_i.takes) taken_q <= taken_q + 1'b1;
    if (!busy_i) {has_digit_q, digit_q, leaf_q, taken_q} <= '0;
  end

  assign treehash_o = '{
    plan:        '{job_q, 1'b0, Batches ? height_i : '0, Batches ? leaf_q : '0, 1'b0},
    start:       1'b0,
    digit:       8'(digit_q),
    digit_valid: has_digit_q,
    fetched:     treehash_i.fetch_valid && has_digit_q  // RIGHT is written before DIGIT
  };

  assign wants_digit_o = (treehash_i.wants_digit || treehash_i.fetch_valid) && !has_digit_q;
  assign has_chain_o   = treehash_i.holds_chain && !is_last;
  assign capturing_o   = has_digit_q && job_q == RootFromSig;
  assign ends_o        = finished_i && is_last;

endmodule
