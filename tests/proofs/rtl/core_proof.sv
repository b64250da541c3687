// A hash core answers each job once, under its tag, and its reply stands. One tag, any one, stands
// for each. What the hash computes is cut away.
module core_proof import wlf_pkg::*; #(
  parameter bit Shake        = 1'b0,
  parameter bit Pipelined    = 1'b0,
  parameter bit SharesRounds = 1'b0
) (
  input logic      clk_i,
  input wipe_t     wipe_i,
  input hash_e     hash_i,
  input hash_req_t req_i,
  input logic      req_valid_i,
  input sponge_t   sponge_i,
  input logic      sponge_valid_i,
  input logic      rsp_ready_i
);

  // ---- Zeroising comes first, and lasts for 8 cycles or more. Its address ends at 0, and the pool
  // offers a pipelined core nothing after its first cycle ----

  wire off_i = wipe_i.active;
  logic [7:0] wiped_q = '0;
  wipe_t wipe_q = '1;

  always_ff @(posedge clk_i) {wiped_q, wipe_q} <= {off_i ? {wiped_q[6:0], 1'b1} : 8'd0, wipe_i};

  always_comb begin
    if (wipe_q.active && !off_i) assume (wiped_q == '1 && wipe_q.address == 0);
    if (wipe_q.active && off_i && Pipelined) assume (!req_valid_i);
  end

  reply_t rsp_o;
  tag_t watched_q;
  logic [4:0] owed_q, held;  // jobs with that tag: by the ports, and by what the core holds
  logic req_ready_o, rsp_valid_o;

  offer_stands #(.T(reply_t)) u_reply (
    .valid_i(rsp_valid_o), .ready_i(rsp_ready_i), .data_i(rsp_o), .*
  );

  wire asks = (req_valid_i || Shake && sponge_valid_i) && req_ready_o && req_i.job.tag == watched_q;
  wire answers = rsp_valid_o && rsp_o.tag == watched_q;

  always_ff @(posedge clk_i) begin
    watched_q <= watched_q;
    owed_q    <= off_i ? '0 : owed_q + 5'(asks) - 5'(answers && rsp_ready_i);
  end

  always_comb if (!off_i) begin
    if (wipe_q.active) starts_empty: assert (!rsp_valid_o);
    if (answers) answers_once: assert (owed_q != 0);
    forgets_none: assert (held == owed_q);

    an_answer_with_more_owed: cover (answers && rsp_ready_i && owed_q > 1);
  end

  if (Shake) begin : g_shake
    wlf_shake #(.Streams(1'b1)) dut (.sponge_ready_o(), .*);

    assign held = 5'(dut.phase_q != 0 && dut.tag_q == watched_q) + 5'(answers);
  end else begin : g_sha256
    wlf_sha256 #(.Pipelined(Pipelined), .SharesRounds(SharesRounds)) dut (.*);

    localparam int unsigned Contexts = Pipelined ? 4 : 1;
    localparam logic [1:0] Idle = 0, Running = 2;
    logic [4:0] coming;  // replies on their way to the queue
    tag_t queued[Contexts];

    for (genvar i = 0; i < Contexts; i++) begin : g_queue
      if (Pipelined) assign queued[i] = dut.u_replies.g_memory.memory[2'(dut.head_q + i)][256+:7];
      else assign queued[i] = rsp_o.tag;
    end

    `define JOB(c) held += 5'(c.has_job && c.job.tag == watched_q)
    `define REPLY(is, tag) {coming, held} += {5'(is), 5'((is) && tag == watched_q)}
    `define CONTEXT(c) `JOB(c); `REPLY(c.replies && c.state == Running, c.reply_tag)
    `define PASS(p) `REPLY(p.replies, p.tag)

    always_comb begin
      {coming, held} = '0;
      `CONTEXT(dut.u_sequencer.context_q);
      `PASS(dut.pass);
      `PASS(dut.pass_q);
      if (Pipelined) begin
        `CONTEXT(dut.u_sequencer.stage1);
        `CONTEXT(dut.u_sequencer.stage2);
        `CONTEXT(dut.u_sequencer.stage3);
        `PASS(dut.pass_stage1);
        `PASS(dut.pass_stage2);
        `PASS(dut.pass_stage3);
        `PASS(dut.u_rounds.stage1.pass);
        `PASS(dut.u_rounds.stage2.pass);
      end
      for (int i = 0; i < Contexts; i++) held += 5'(i < dut.queued_q && queued[i] == watched_q);
    end

    // For induction. Each context passes through `context_q` in its turn.
    wire [1:0] state = dut.u_sequencer.context_q.state;
    wire has_released = state == Running && dut.u_sequencer.context_q.replies;

    always_comb if (!off_i) begin
      assert (dut.reserved_q <= Contexts && dut.reserved_q == dut.queued_q + coming);
      if (Pipelined) assert (dut.tail_q == 2'(dut.head_q + dut.queued_q));
      if (has_released) assert (dut.u_sequencer.context_q.round > 60);
      if (has_released) assert (dut.u_sequencer.context_q.last_block);
      assert (state <= Running);
      assert (dut.u_sequencer.context_q.has_job || state == Idle || has_released);
    end
  end

endmodule
