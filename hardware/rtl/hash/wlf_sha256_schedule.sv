// The message schedule (FIPS 180-4, section 6.2.2, step 1). It runs one pass ahead of the rounds,
// and hands them W + K, and the beat of a state to start from.
//
// A block that skips rounds leaves their words out. They are put in near the end of the history,
// which is the first place where they are needed.
module wlf_sha256_schedule import wlf_pkg::*, wlf_sha256_pkg::*; #(
  parameter bit          Pipelined = 1'b0,
  parameter int unsigned Lanes     = 2
) (
  input  logic              clk_i,
  // Stage 0
  input  fetch_t            fetch_i,
  // Stage 1
  output read_t             read_o,
  input  word_t [Lanes-1:0] operand_i,
  // The next stage 0
  output word_t             wk_o,
  output word_t [Lanes-1:0] start_o
);

  // The contents of a stage, as in wlf_sha256_rounds.
  typedef struct packed {
    word_t [15:0]      history;  // element i is W[t - 1 - i]
    fetch_t            fetch;
    word_t             recent, oldest, expanded;
    word_t [3:0]       k;        // the constants that the round's lower bits leave possible
    word_t [Lanes-1:0] operand, start;
  } stage_t;

  word_t [15:0] history_q;
  stage_t stage1_d, stage1, stage2_d, stage2, stage3_d, stage3;
  wire unused_fields = ^stage3;

  assign stage1_d = '{
    history: history_q,
    fetch:   fetch_i,
    recent:  sigma1(history_q[1]) + history_q[6],
    oldest:  sigma0(history_q[14]) + history_q[15],
    default: '0
  };

  wlf_pipe_reg #(.T(stage_t), .Enable(Pipelined)) u_stage1 (.clk_i, .d_i(stage1_d), .q_o(stage1));

  assign read_o = '{stage1.fetch.operand, stage1.fetch.element & last_beat(Lanes)};

  value_t [7:0] after_prefixes;

  for (genvar fn = 0; fn < 8; fn++) begin : g_prefix
    localparam variables_t Variables = after_prefix(fn);
    assign after_prefixes[fn] = Variables;
  end

  always_comb begin
    stage2_d          = stage1;
    stage2_d.operand  = operand_i;
    stage2_d.expanded = stage1.recent + stage1.oldest;
    for (int i = 0; i < 4; i++) stage2_d.k[i] = RoundConstants[~{2'(i), stage1.fetch.round[3:0]}];
    for (int i = 0; i < Lanes; i++) begin
      stage2_d.start[i] = word_in_beat(
        stage1.fetch.after_prefix ? after_prefixes[stage1.fetch.fn]
        : stage1.fetch.initial_state ? InitialState : '0, Lanes, i, stage1.fetch.element
      );
    end
  end

  wlf_pipe_reg #(.T(stage_t), .Enable(Pipelined)) u_stage2 (.clk_i, .d_i(stage2_d), .q_o(stage2));

  wire word_t word = stage2.operand[Lanes == 2 && stage2.fetch.element[2]];
  wire word_t fetched = stage2.fetch.constant | (stage2.fetch.takes_word ? word : '0);

  always_comb begin
    stage3_d         = stage2;
    stage3_d.k[0]    = stage2.k[stage2.fetch.round[5:4]];
    stage3_d.history = {stage2.history[14:0], stage2.fetch.expands ? stage2.expanded : fetched};
    if (stage2.fetch.fills) stage3_d.history[14] = word;
    if (stage2.fetch.zeroes) stage3_d.history[14] = '0;
    if (stage2.fetch.takes_beat) stage3_d.start = stage2.operand;
  end

  wlf_pipe_reg #(.T(stage_t), .Enable(Pipelined)) u_stage3 (.clk_i, .d_i(stage3_d), .q_o(stage3));

  always_ff @(posedge clk_i) begin
    history_q <= stage3.history;
    wk_o      <= stage3.history[0] + stage3.k[0];
    start_o   <= stage3.start;
  end

endmodule
