// Pads the input of H_msg (FIPS 180-4, section 5.1.1, or SHAKE's suffix). For SHA-256 it fills LEFT
// and RIGHT with one block while the last is compressed. For SHAKE the words go to the sponge.
module wlf_message import wlf_pkg::*; (
  input  logic       clk_i,
  input  logic       clear_i,         // also between messages
  input  logic       sha256_i,

  input  word_t      word_i,
  input  logic       last_i,          // then it has `bytes_i` bytes, from 0 to 3
  input  logic [1:0] bytes_i,
  input  logic       word_valid_i,
  output logic       word_ready_o,
  output logic       hashed_o,        // the digest is the result

  output word_t      padded_o,
  output logic [3:0] position_o,      // in the block
  output logic       write_o,
  output logic       more_o,          // the block is not the last
  output logic       offer_o,
  input  logic       captured_i,
  input  logic       finished_i,
  output logic       sponge_valid_o,
  input  logic       sponge_ready_i,
  output logic       fault_o
);

  typedef enum logic [2:0] {Collect, Pad, Length, Full, Offer, Drain} step_e;

  typedef struct packed {
    step_e step;
    logic  ended, closed;  // the last word has come; the length is in the block
  } state_t;

  state_t state_q, state_d;
  logic [58:0] words_q;
  logic [1:0] bytes_q;

  wire [63:0] bits = {words_q, bytes_q, 3'd0};
  wire collects = state_q.step == Collect;

  always_comb begin
    padded_o = word_i;
    for (int i = 0; i < 4; i++) begin
      if (last_i && i >= bytes_i) padded_o[31-8*i-:8] = i > bytes_i ? '0 : sha256_i ? 8'h80 : 8'h1F;
    end
    if (!collects) padded_o = !state_q.closed ? '0 : position_o[0] ? bits[31:0] : bits[63:32];
  end

  assign word_ready_o   = collects && (sha256_i || sponge_ready_i);
  assign sponge_valid_o = collects && !sha256_i && word_valid_i;
  assign write_o        = sha256_i && (collects ? word_valid_i : state_q.step inside {Pad, Length});
  assign offer_o        = state_q.step == Offer;
  assign more_o         = offer_o && !state_q.closed;
  assign hashed_o       = state_q.step == Drain && finished_i;

  wire taken = word_valid_i && word_ready_o;

  always_comb begin
    state_d = state_q;
    if (taken && last_i) {state_d.step, state_d.ended} = {sha256_i ? Pad : Drain, 1'b1};
    if (write_o && state_d.ended && position_o == 13) begin
      {state_d.step, state_d.closed} = {Length, 1'b1};
    end
    if (write_o && position_o == 15) state_d.step = Full;
    if (state_q.step == Full) state_d.step = Offer;  // the last word has reached RIGHT
    if (offer_o && captured_i) begin
      state_d.step = state_q.closed ? Drain : state_q.ended ? Pad : Collect;
    end
    if (clear_i) state_d = '0;
  end

  wlf_state #(.T(state_t)) u_state (.clk_i, .d_i(state_d), .q_o(state_q), .fault_o);

  always_ff @(posedge clk_i) begin
    if (write_o) position_o <= position_o + 1'b1;
    if (taken && !last_i) words_q <= words_q + 1'b1;
    if (taken) bytes_q <= bytes_i;
    if (clear_i) {position_o, words_q, bytes_q} <= '0;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) begin
    if (word_valid_i) no_word_follows_the_last: assert (!state_q.ended);
    if (offer_o) offers_a_full_block: assert (sha256_i && position_o == 0);
  end
`endif

endmodule
