// The message schedule (FIPS 180-4, section 6.2.2, step 1). It runs one pass ahead of the rounds,
// and hands them W + K. On a reload it fills in the words of the rounds that the next block skips.
module wlf_sha256_schedule import wlf_pkg::*, wlf_sha256_pkg::*; #(
  parameter bit Pipelined = 1'b0,
  parameter bit Ahead     = 1'b0   // reads the operands a pass early, which rules out `resumed`
) (
  input  logic      clk_i,
  // Stage 0
  input  logic      reload_i,
  input  logic      resumed_i,
  input  fetch_t    fetch_i,
  // Stage 1
  input  operands_t operands_i,
  // The next stage 0
  output word_t     wk_o
);

  typedef word_t [15:0] history_t;  // element i is W[t - 1 - i]

  typedef struct packed {
    history_t history;
    logic     reload, resumed;
    fetch_t   fetch;
    word_t    recent, oldest;
  } stage1_t;

  typedef struct packed {
    word_t [14:0] history;
    word_t        expanded;
    word_t [3:0]  k;  // the constants that the round's lower bits leave possible
    fetch_t       fetch;
    word_t        key, left, right;
  } stage2_t;

  typedef struct packed {
    history_t history;
    word_t    k;
  } stage3_t;

  history_t history_q;
  stage3_t  stage3_d, stage3;
  stage1_t  stage1_d, stage1;
  stage2_t  stage2_d, stage2;

  assign stage1_d = '{
    history: history_q,
    reload:  reload_i,
    resumed: resumed_i,
    fetch:   fetch_i,
    recent:  sigma1(history_q[1]) + history_q[6],
    oldest:  sigma0(history_q[14]) + history_q[15]
  };

  wlf_pipe_reg #(.T(stage1_t), .Enable(Pipelined)) u_stage1 (.clk_i, .d_i(stage1_d), .q_o(stage1));

  // In a pool the operands lie far from their hash core, so reading them takes a cycle of its own.
  wire [2:0] element = stage1.fetch.element - 3'(Ahead);
  word_t [2:0] words;

  wlf_pipe_reg #(.T(logic [95:0]), .Enable(Ahead)) u_words (
    .clk_i, .d_i({operands_i.key[element], operands_i.left[element], operands_i.right[element]}),
    .q_o(words)
  );

  always_comb begin
    stage2_d.fetch    = stage1.fetch;
    stage2_d.expanded = stage1.recent + stage1.oldest;
    {stage2_d.key, stage2_d.left, stage2_d.right} = words;
    for (int i = 0; i < 4; i++) stage2_d.k[i] = RoundConstants[~{2'(i), stage1.fetch.round[3:0]}];

    // The last skipped word is fetched like any other.
    stage2_d.history = stage1.history[14:0];
    if (stage1.reload) stage2_d.history[ZeroWords-2:0] = '0;
    if (stage1.resumed) stage2_d.history[SharedWords-2:0] = operands_i.right[7-:SharedWords-1];
  end

  wlf_pipe_reg #(.T(stage2_t), .Enable(Pipelined)) u_stage2 (.clk_i, .d_i(stage2_d), .q_o(stage2));

  wire word_t fetched = stage2.fetch.constant | (stage2.fetch.key ? stage2.key : '0)
      | (stage2.fetch.left ? stage2.left : '0) | (stage2.fetch.right ? stage2.right : '0);

  assign stage3_d = '{
    history: {stage2.history, stage2.fetch.expand ? stage2.expanded : fetched},
    k:       stage2.k[stage2.fetch.round[5:4]]
  };

  wlf_pipe_reg #(.T(stage3_t), .Enable(Pipelined)) u_stage3 (.clk_i, .d_i(stage3_d), .q_o(stage3));

  always_ff @(posedge clk_i) begin
    history_q <= stage3.history;
    wk_o      <= stage3.history[0] + stage3.k;
  end

endmodule
