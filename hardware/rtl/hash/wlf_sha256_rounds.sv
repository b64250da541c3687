// The working variables (FIPS 180-4, section 6.2.2, steps 2 to 4). Each pass is a round or a
// reload. No stage has more than one adder.
module wlf_sha256_rounds import wlf_pkg::*, wlf_sha256_pkg::*; #(
  parameter bit Pipelined = 1'b0
) (
  input  logic   clk_i,
  // Stage 0
  input  pass_t  pass_i,
  input  word_t  wk_i,
  // Stage 1
  input  value_t key_i,
  input  value_t left_i,
  // Stage 2
  output reply_t reply_o,
  output logic   reply_valid_o
);

  localparam variables_t AfterF = after_prefix(FunctionF), AfterH = after_prefix(FunctionH);

  // What the previous pass was. Most blocks start from their variables, so `state` copies those one
  // pass after a reload, and needs no multiplexer of its own.
  typedef struct packed {logic reload, skips_zeroes, resumed, shared;} previous_t;

  // The contents of a stage. Each stage fills in more fields, and synthesis drops those that are
  // not yet or no longer in use.
  typedef struct packed {
    pass_t      pass;
    previous_t  previous;
    variables_t variables;
    value_t     state;       // what the block started from
    word_t      h_wk, t1, t2;
    value_t     sum;
    variables_t next_variables;
  } stage_t;

  variables_t variables_q;
  value_t     state_q;
  previous_t  previous_q;
  stage_t stage1_d, stage1, stage2_d, stage2, stage3_d, stage3;
  wire unused_fields = ^stage3;

  assign stage1_d = '{
    pass:      pass_i,
    previous:  previous_q,
    variables: variables_q,
    state:     state_q,
    h_wk:      variables_q.h + wk_i,
    t1:        t1_term(variables_q.e, variables_q.f, variables_q.g),
    t2:        t2_term(variables_q.a, variables_q.b, variables_q.c),
    default:   '0
  };

  wlf_pipe_reg #(.T(stage_t), .Enable(Pipelined)) u_stage1 (.clk_i, .d_i(stage1_d), .q_o(stage1));

  always_comb begin
    stage2_d = stage1;
    stage2_d.t1 = stage1.t1 + stage1.h_wk;
    for (int i  = 0; i < 8; i++) stage2_d.sum[i] = stage1.state[i] + stage1.variables[32*i+:32];

    stage2_d.next_variables = stage1.pass.midstate ? key_i : InitialState;
    if (stage1.pass.skips_zeroes) stage2_d.next_variables = stage1.pass.is_h ? AfterH : AfterF;
    if (stage1.pass.resumed) stage2_d.next_variables = left_i;

    if (stage1.previous.reload) stage2_d.state = stage1.previous.resumed ? key_i : stage1.variables;
    if (stage1.previous.shared) stage2_d.state = '0;
    if (stage1.previous.skips_zeroes) stage2_d.state = InitialState;
  end

  wlf_pipe_reg #(.T(stage_t), .Enable(Pipelined)) u_stage2 (.clk_i, .d_i(stage2_d), .q_o(stage2));

  assign reply_o       = '{tag: stage2.pass.tag, value: stage2.sum};
  assign reply_valid_o = stage2.pass.replies;

  always_comb begin
    stage3_d = stage2;
    stage3_d.variables = end_round(stage2.variables, stage2.t1, stage2.t2);
    if (stage2.pass.chained) stage3_d.next_variables = stage2.sum;
  end

  wlf_pipe_reg #(.T(stage_t), .Enable(Pipelined)) u_stage3 (.clk_i, .d_i(stage3_d), .q_o(stage3));

  always_ff @(posedge clk_i) begin
    variables_q <= stage3.pass.reload ? stage3.next_variables : stage3.variables;
    state_q     <= stage3.state;
    previous_q  <= {stage3.pass.reload, stage3.pass.skips_zeroes,
                    stage3.pass.resumed, stage3.pass.shared};
  end

endmodule
