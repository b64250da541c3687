// A SHAKE core answers each job once, under its tag, and each message once, under the tag 0. One
// tag, any one, stands for each. What the hash computes is cut away.
module shake_proof import wlf_pkg::*; #(
  localparam int unsigned Lanes = lanes_of(wlf_design_pkg::Config)
) (
  input logic              clk_i,
  input wipe_t             wipe_i,
  input hash_e             hash_i,
  input logic              start_i,
  input hash_job_t         job_i,
  input logic              write_i,
  input read_t             write_at_i,
  input word_t [Lanes-1:0] operand_i,
  input sponge_t           sponge_i,
  input logic              sponge_valid_i,
  input logic              chosen_i,
  input beat_t             beat_i,
  input logic              taken_i
);

  logic free_o, sponge_ready_o, replying_o;
  tag_t tag_o;
  word_t [Lanes-1:0] reply_o;

  wlf_shake #(.Lanes(Lanes), .Streams(1'b1)) dut (.idle_o(), .*);

  wire off_i = wipe_i.active;

  context_rules #(.Lanes(Lanes)) u_rules (
    .free_i(free_o), .replying_i(replying_o), .tag_i(tag_o), .reply_i(reply_o), .*
  );

  // ---- The jobs with the watched tag: by the ports, and by what the core holds ----

  localparam logic [1:0] Idle = 0, Squeeze = 3;

  logic started_q = 1'b0;
  tag_t tag_q;
  logic [2:0] owed_q;

  wire asks = start_i && job_i.tag == tag_q;
  wire ends_message = sponge_valid_i && sponge_ready_o && sponge_i.last && tag_q == 0;
  wire answers = replying_o && tag_o == tag_q;
  wire [2:0] held = 3'(dut.has_job_q && dut.job_q.tag == tag_q) + 3'(answers)
                  + 3'(dut.phase_q != Idle && dut.ended_q && dut.tag_q == tag_q);

  always_ff @(posedge clk_i) begin
    {started_q, tag_q} <= {1'b1, tag_q};
    owed_q <= off_i ? '0 : owed_q + 3'(asks) + 3'(ends_message) - 3'(answers && taken_i);
  end

  always_comb if (!started_q) assume (off_i);

  always_comb if (!off_i) begin
    if (answers) answers_once: assert (owed_q != 0);
    forgets_none: assert (held == owed_q);

    an_answer_with_more_owed: cover (answers && taken_i && owed_q > 1);
    a_message_ends: cover (ends_message);
  end

  // ---- For induction ----

  always_comb if (!off_i) begin
    assert (2'(u_rules.loading_q) + 2'(dut.has_operands_q) == 2'(dut.has_job_q));
    if (dut.phase_q != Idle && !dut.ended_q) assert (dut.phase_q != Squeeze && dut.tag_q == 0);
  end

endmodule
