// The working variables and the hash state (FIPS 180-4, section 6.2.2, steps 2 to 4). Each pass is
// a round or a shift. No stage has more than one adder.
module wlf_sha256_rounds import wlf_pkg::*, wlf_sha256_pkg::*; #(
  parameter bit          Pipelined = 1'b0,
  parameter int unsigned Lanes     = 2     // with one, a to h are a single shift register
) (
  input  logic              clk_i,
  input  wipe_t             wipe_i,
  // Stage 0
  input  pass_t             pass_i,
  input  word_t             wk_i,
  input  word_t [Lanes-1:0] start_i,
  // Stage 2
  output pass_t             pass_o,
  output word_t [Lanes-1:0] sum_o
);

  // The contents of a stage. Each stage fills in more fields, and synthesis drops those that are
  // not yet or no longer in use.
  typedef struct packed {
    pass_t             pass;
    variables_t        variables;
    word_t             h_wk, t1, t2;
    word_t [Lanes-1:0] state, sum, entering;
    word_t             a, e;  // after a round
  } stage_t;

  variables_t variables_q;
  word_t [Lanes-1:0] state;
  stage_t stage1_d, stage1, stage2_d, stage2, stage3_d, stage3;
  wire unused_fields = ^stage3;

  wlf_values #(.Count(Pipelined ? 4 : 1), .WriteLanes(Lanes)) u_state (
    .clk_i, .wipe_i, .write_i(stage3.pass.saves),
    .write_at_i({5'(stage3.pass.index), stage3.pass.beat}), .data_i(stage3.entering),
    .read_at_i({5'(pass_i.index), pass_i.beat}), .data_o(state)
  );

  assign stage1_d = '{
    pass:      pass_i,
    variables: variables_q,
    h_wk:      variables_q.h + wk_i,
    t1:        t1_term(variables_q.e, variables_q.f, variables_q.g),
    t2:        t2_term(variables_q.a, variables_q.b, variables_q.c),
    state:     pass_i.adds ? state : '0,
    entering:  start_i,
    default:   '0
  };

  wlf_pipe_reg #(.T(stage_t), .Enable(Pipelined)) u_stage1 (.clk_i, .d_i(stage1_d), .q_o(stage1));

  always_comb begin
    stage2_d    = stage1;
    stage2_d.t1 = stage1.t1 + stage1.h_wk;
    for (int i = 0; i < Lanes; i++) begin
      stage2_d.sum[i] = stage1.state[i] + word_in_beat(stage1.variables, Lanes, i, 0);
    end
  end

  wlf_pipe_reg #(.T(stage_t), .Enable(Pipelined)) u_stage2 (.clk_i, .d_i(stage2_d), .q_o(stage2));

  assign {pass_o, sum_o} = {stage2.pass, stage2.sum};

  always_comb begin
    stage3_d   = stage2;
    stage3_d.a = stage2.t1 + stage2.t2;
    stage3_d.e = stage2.t1 + stage2.variables.d;
    if (stage2.pass.chained) stage3_d.entering = stage2.sum;
  end

  wlf_pipe_reg #(.T(stage_t), .Enable(Pipelined)) u_stage3 (.clk_i, .d_i(stage3_d), .q_o(stage3));

  always_ff @(posedge clk_i) begin
    variables_q   <= stage3.variables >> 32;
    variables_q.a <= stage3.pass.shifts ? stage3.entering[Lanes-1] : stage3.a;
    if (!stage3.pass.shifts) variables_q.e <= stage3.e;
    else if (Lanes == 2) variables_q.e <= stage3.entering[0];
  end

endmodule
