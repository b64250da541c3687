// The working variables: one round or one turn for each pass. No beat has more than one adder.
module wlf_sha256_rounds import wlf_pkg::*, wlf_sha256_pkg::*; #(
  parameter bit Pipelined = 1'b0
) (
  input  logic   clk_i,
  // Beat 0
  input  pass_t  pass_i,
  input  word_t  wk_i,
  // Beat 1
  input  value_t key_i,
  input  value_t left_i,
  // Beat 2
  output reply_t reply_o,
  output logic   reply_valid_o
);

  localparam variables_t AfterF = after_prefix(FunctionF), AfterH = after_prefix(FunctionH);

  // The turn before this pass. Most blocks start from their variables, so `state` takes those one
  // pass late, and needs no multiplexer of its own.
  typedef struct packed {logic turn, skips_zeroes, resumed, head;} opening_t;

  // All that travels round. Each beat fills in more of it, and synthesis drops what is not yet or
  // no longer in use.
  typedef struct packed {
    pass_t      pass;
    opening_t   opening;
    variables_t variables;
    value_t     state;       // what the block started from
    word_t      h_wk, t1, t2;
    value_t     sum;
    variables_t next_variables;
  } beat_t;

  variables_t variables_q;
  value_t     state_q;
  opening_t   opening_q;
  /* verilator lint_off UNUSEDSIGNAL */
  beat_t beat1_d, beat1, beat2_d, beat2, beat3_d, beat3;
  /* verilator lint_on UNUSEDSIGNAL */

  assign beat1_d = '{
    pass:      pass_i,
    opening:   opening_q,
    variables: variables_q,
    state:     state_q,
    h_wk:      variables_q.h + wk_i,
    t1:        t1_term(variables_q.e, variables_q.f, variables_q.g),
    t2:        t2_term(variables_q.a, variables_q.b, variables_q.c),
    default:   '0
  };

  wlf_cut #(.T(beat_t), .Enable(Pipelined)) u_beat1 (.clk_i, .d_i(beat1_d), .q_o(beat1));

  always_comb begin
    beat2_d = beat1;
    beat2_d.t1 = beat1.t1 + beat1.h_wk;
    for (int i = 0; i < 8; i++) beat2_d.sum[i] = beat1.state[i] + beat1.variables[32*i+:32];

    beat2_d.next_variables = beat1.pass.primed ? key_i : InitialState;
    if (beat1.pass.skips_zeroes) beat2_d.next_variables = beat1.pass.is_h ? AfterH : AfterF;
    if (beat1.pass.resumed) beat2_d.next_variables = left_i;

    if (beat1.opening.turn) beat2_d.state = beat1.opening.resumed ? key_i : beat1.variables;
    if (beat1.opening.head) beat2_d.state = '0;
    if (beat1.opening.skips_zeroes) beat2_d.state = InitialState;
  end

  wlf_cut #(.T(beat_t), .Enable(Pipelined)) u_beat2 (.clk_i, .d_i(beat2_d), .q_o(beat2));

  assign reply_o       = '{tag: beat2.pass.tag, value: beat2.sum};
  assign reply_valid_o = beat2.pass.replies;

  always_comb begin
    beat3_d = beat2;
    beat3_d.variables = end_round(beat2.variables, beat2.t1, beat2.t2);
    if (beat2.pass.chained) beat3_d.next_variables = beat2.sum;
  end

  wlf_cut #(.T(beat_t), .Enable(Pipelined)) u_beat3 (.clk_i, .d_i(beat3_d), .q_o(beat3));

  always_ff @(posedge clk_i) begin
    variables_q <= beat3.pass.turn ? beat3.next_variables : beat3.variables;
    state_q     <= beat3.state;
    opening_q   <= {beat3.pass.turn, beat3.pass.skips_zeroes, beat3.pass.resumed, beat3.pass.head};
  end

endmodule
