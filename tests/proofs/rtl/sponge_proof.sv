// A SHAKE core that collects its messages' words answers each message once, under its tag, and a
// request for more output once more. One tag, any one, stands for each. No keyed job comes between.
module sponge_proof import wlf_pkg::*; (
  input logic    clk_i,
  input wipe_t   wipe_i,
  input hash_e   hash_i,
  input sponge_t sponge_i,
  input logic    sponge_valid_i,
  input logic    chosen_i,
  input beat_t   beat_i,
  input logic    taken_i
);

  logic free_o, sponge_ready_o, replying_o;
  tag_t tag_o;
  word_t [1:0] reply_o;

  wire start_i = 1'b0, write_i = 1'b0, off_i = wipe_i.active;
  wire read_t write_at_i = '0;

  wlf_shake #(.Streams(1'b1)) dut (.idle_o(), .job_i('0), .operand_i('0), .*);

  context_rules u_rules (
    .free_i(free_o), .replying_i(replying_o), .tag_i(tag_o), .reply_i(reply_o), .*
  );

  localparam logic [1:0] Idle = 0, Absorb = 1, Squeeze = 3;

  logic started_q = 1'b0, within_q, continues_q, had_room_q;
  tag_t tag_q, last_tag_q;
  logic [2:0] owed_q;

  wire gives = sponge_valid_i && sponge_ready_o;
  wire asks = gives && sponge_i.last && sponge_i.tag == tag_q;
  wire answers = replying_o && tag_o == tag_q;
  wire is_hashed = dut.ended_q && !(dut.phase_q inside {Idle, Absorb});
  wire [2:0] held = 3'(dut.has_block && dut.is_last && dut.collected_tag == tag_q) + 3'(answers)
                  + 3'(is_hashed && dut.tag_q == tag_q);

  always_ff @(posedge clk_i) begin
    {started_q, tag_q} <= {1'b1, tag_q};
    owed_q     <= off_i ? '0 : owed_q + 3'(asks) - 3'(answers && taken_i);
    had_room_q <= sponge_ready_o && !sponge_valid_i;
    if (gives) {within_q, last_tag_q} <= {!sponge_i.last, sponge_i.tag};
    if (gives && sponge_i.last) continues_q <= sponge_i.longer && !continues_q;
    if (off_i) {within_q, continues_q} <= '0;
  end

  // A message keeps its tag, and a request for more output is one last word with that tag.
  always_comb begin
    if (!started_q) assume (off_i);
    if (gives && (within_q || continues_q)) assume (sponge_i.tag == last_tag_q);
    if (gives && continues_q) assume (sponge_i.last);
  end

  always_comb if (!off_i) begin
    if (answers) answers_once: assert (owed_q != 0);
    forgets_none: assert (held == owed_q);
    if (had_room_q) keeps_its_room: assert (sponge_ready_o);

    an_answer_with_more_owed: cover (answers && taken_i && owed_q > 1);
    more_output: cover (dut.squeezes);
  end

  // ---- For induction ----

  wire has_end = dut.has_block && dut.is_last;
  wire is_midway = dut.phase_q != Idle && !dut.ended_q;

  always_comb if (!off_i) begin
    assert (!dut.has_job_q && !dut.has_operands_q && !u_rules.loading_q);
    assert (dut.has_block || !dut.is_last);
    assert (continues_q == (dut.longer_q ? !dut.has_block : has_end && dut.is_longer));
    if (dut.has_block) assert (dut.collected_tag == last_tag_q && within_q == !dut.is_last);
    if (is_midway) assert (dut.phase_q != Squeeze && (within_q || has_end));
    if (is_midway || dut.longer_q) assert (dut.tag_q == last_tag_q);
    if (dut.longer_q) assert (dut.ended_q && dut.phase_q != Idle && !within_q);
    if (dut.phase_q == Absorb && dut.ended_q) assert (dut.longer_q);
  end

endmodule
