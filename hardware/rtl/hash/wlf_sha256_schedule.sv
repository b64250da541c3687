// The message schedule. It runs one pass ahead of the rounds, and hands them W + K.
//
// On a turn it fills in the words of the rounds that the next block skips.
module wlf_sha256_schedule import wlf_pkg::*, wlf_sha256_pkg::*; #(
  parameter bit Pipelined = 1'b0,
  parameter bit Ahead     = 1'b0   // reads the operands a pass early, which rules out `resumed`
) (
  input  logic      clk_i,
  // Beat 0
  input  logic      turn_i,
  input  logic      resumed_i,
  input  fetch_t    fetch_i,
  // Beat 1
  input  operands_t operands_i,
  // The next beat 0
  output word_t     wk_o
);

  typedef word_t [15:0] history_t;  // element i is W[t - 1 - i]

  typedef struct packed {
    history_t history;
    logic     turn, resumed;
    fetch_t   fetch;
    word_t    recent, oldest;
  } beat1_t;

  typedef struct packed {
    word_t [14:0] history;
    word_t        expanded;
    word_t [3:0]  k;  // the constants that the round's lower bits leave possible
    fetch_t       fetch;
    word_t        key, left, right;
  } beat2_t;

  typedef struct packed {
    history_t history;
    word_t    k;
  } beat3_t;

  history_t history_q;
  beat3_t   beat3_d, beat3;
  /* verilator lint_off UNUSEDSIGNAL */
  beat1_t   beat1_d, beat1;  // parts of these have had their last use
  beat2_t   beat2_d, beat2;
  /* verilator lint_on UNUSEDSIGNAL */

  assign beat1_d = '{
    history: history_q,
    turn:    turn_i,
    resumed: resumed_i,
    fetch:   fetch_i,
    recent:  sigma1(history_q[1]) + history_q[6],
    oldest:  sigma0(history_q[14]) + history_q[15]
  };

  wlf_cut #(.T(beat1_t), .Enable(Pipelined)) u_beat1 (.clk_i, .d_i(beat1_d), .q_o(beat1));

  // In a pool the operands lie far from their core, and the way here takes a cycle of its own.
  wire [2:0] element = beat1.fetch.element - 3'(Ahead);
  word_t [2:0] words;

  wlf_cut #(.T(logic [95:0]), .Enable(Ahead)) u_words (
    .clk_i, .d_i({operands_i.key[element], operands_i.left[element], operands_i.right[element]}),
    .q_o(words)
  );

  always_comb begin
    beat2_d.fetch    = beat1.fetch;
    beat2_d.expanded = beat1.recent + beat1.oldest;
    {beat2_d.key, beat2_d.left, beat2_d.right} = words;
    for (int i = 0; i < 4; i++) beat2_d.k[i] = RoundConstants[~{2'(i), beat1.fetch.round[3:0]}];

    // The last skipped word is fetched like any other.
    beat2_d.history = beat1.history[14:0];
    if (beat1.turn) beat2_d.history[ZeroWords-2:0] = '0;
    if (beat1.resumed) beat2_d.history[HeadWords-2:0] = operands_i.right[7-:HeadWords-1];
  end

  wlf_cut #(.T(beat2_t), .Enable(Pipelined)) u_beat2 (.clk_i, .d_i(beat2_d), .q_o(beat2));

  wire word_t fetched = beat2.fetch.constant | (beat2.fetch.key ? beat2.key : '0)
      | (beat2.fetch.left ? beat2.left : '0) | (beat2.fetch.right ? beat2.right : '0);

  assign beat3_d = '{
    history: {beat2.history, beat2.fetch.expand ? beat2.expanded : fetched},
    k:       beat2.k[beat2.fetch.round[5:4]]
  };

  wlf_cut #(.T(beat3_t), .Enable(Pipelined)) u_beat3 (.clk_i, .d_i(beat3_d), .q_o(beat3));

  always_ff @(posedge clk_i) begin
    history_q <= beat3.history;
    wk_o      <= beat3.history[0] + beat3.k;
  end

endmodule
