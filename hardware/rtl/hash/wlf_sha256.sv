// A SHA-256 core (FIPS 180-4, section 6.2) that also pads XMSS's keyed hashes. A block takes one
// pass through the logic for each round that it does not skip, and four more to shift its state in
// and the last result out. With one lane, those take eight.
//
// A pass has four stages. Without `Pipelined` they all happen in one cycle. With it
// each takes a cycle, and four independent hashes, called contexts, follow each other through them.
// wlf_pool describes the ports, which have a bit for each context.
module wlf_sha256 import wlf_pkg::*, wlf_sha256_pkg::*; #(
  parameter  int unsigned Lanes        = 2,
  parameter  bit          Pipelined    = 1'b0,
  parameter  bit          Pads         = 1'b1,  // or else it supports only HashBlock
  parameter  bit          SharesRounds = 1'b1,  // it supports HashShared and `resumed`
  localparam int unsigned Contexts     = Pipelined ? 4 : 1
) (
  input  logic                 clk_i,
  input  wipe_t                wipe_i,
  output logic  [Contexts-1:0] free_o,
  output logic  [Contexts-1:0] idle_o,
  input  logic  [Contexts-1:0] start_i,
  input  hash_job_t            job_i,
  input  logic  [Contexts-1:0] write_i,
  input  read_t                write_at_i,
  input  word_t [Lanes-1:0]    operand_i,
  output logic  [Contexts-1:0] replying_o,
  input  logic  [Contexts-1:0] chosen_i,
  output tag_t                 tag_o,
  input  beat_t                beat_i,
  output word_t [Lanes-1:0]    reply_o,
  input  logic  [Contexts-1:0] taken_i
);

  localparam int unsigned Shifted = Lanes == 1 ? 1 : 2;  // the words of a shift
  typedef logic [bits_for(Contexts)-1:0] index_t;
  typedef logic [Contexts-1:0] contexts_t;

  function automatic index_t index_of(contexts_t one);
    index_t index = '0;
    for (int i = 0; i < Contexts; i++) index |= one[i] ? index_t'(i) : '0;
    return index;
  endfunction

  wire clear = wipe_i.active;

  // The context that is at stage 1. Each later stage has the one before.
  index_t turn_q;

  always_ff @(posedge clk_i) turn_q <= Pipelined && !clear ? turn_q + 1'b1 : '0;

  function automatic index_t at_stage(logic [1:0] stage);
    return Pipelined ? index_t'(2'(turn_q) + 1'b1 - stage) : '0;
  endfunction

  // ---- Each context's next job, and its last reply. The sequencer reads them at stage 2 ----

  hash_job_t [Contexts-1:0] jobs_q;
  tag_t [Contexts-1:0] tags_q;
  contexts_t waiting_q, owing_q;
  hash_job_t job;
  tag_t tag;
  pass_t pass, summed;
  logic job_valid, job_ready, releases, room, take_room, idle;

  wlf_pipe_reg #(.T(logic [$bits(job)+1:0]), .Enable(Pipelined)) u_next (
    .clk_i, .d_i({jobs_q[at_stage(2)], waiting_q[at_stage(2)], !owing_q[at_stage(2)]}),
    .q_o({job, job_valid, room})
  );

  // A reply can be read as it is written, unless its beats are wider or its passes slower.
  localparam beat_t Readable = Lanes > Shifted || Pipelined ? last_beat(Shifted) : '0;

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < Contexts; i++) begin
      if (at_stage(3) == index_t'(i)) begin
        idle_o[i] <= idle && !job_valid;
        if (job_ready && job_valid) waiting_q[i] <= 1'b0;
        if (releases) free_o[i] <= 1'b1;
        if (take_room) {owing_q[i], tags_q[i]} <= {1'b1, tag};
      end
      if (summed.replies && summed.beat == Readable && summed.index == 2'(i)) replying_o[i] <= 1'b1;
      if (start_i[i]) {free_o[i], waiting_q[i], jobs_q[i]} <= {2'b01, job_i};
      if (taken_i[i]) {owing_q[i], replying_o[i]} <= '0;
    end
    if (clear) {free_o, idle_o} <= '1;
    if (clear) {waiting_q, owing_q, replying_o, jobs_q, tags_q} <= '0;
  end

  assign tag_o = tags_q[index_of(chosen_i)];

  // ---- The passes. The rounds run one pass behind the sequencer and the schedule ----

  pass_t pass_stage0, pass_stage1, pass_stage2, pass_stage3, pass_q;
  fetch_t fetch;
  read_t read;
  word_t wk;
  word_t [Shifted-1:0] operand, start, sum;

  wire unused_fields = ^summed;

  wlf_sha256_sequencer #(
    .Pipelined(Pipelined), .Pads(Pads), .SharesRounds(SharesRounds), .Lanes(Shifted)
  ) u_sequencer (
    .clk_i, .clear_i(clear), .pass_o(pass), .fetch_o(fetch),
    .job_i(job), .job_valid_i(job_valid), .job_ready_o(job_ready), .releases_o(releases),
    .room_i(room), .take_room_o(take_room), .tag_o(tag), .idle_o(idle)
  );

  wlf_values #(.Count(3 * Contexts), .WriteLanes(Lanes), .ReadLanes(Shifted)) u_operands (
    .clk_i, .wipe_i, .write_i(write_i != 0), .data_i(operand_i),
    .write_at_i({5'(Contexts * write_at_i.operand) | 5'(index_of(write_i)), write_at_i.beat}),
    .read_at_i({5'(Contexts * read.operand) | 5'(at_stage(1)), read.beat}), .data_o(operand)
  );

  wlf_sha256_schedule #(.Pipelined(Pipelined), .Lanes(Shifted)) u_schedule (
    .clk_i, .fetch_i(fetch), .read_o(read), .operand_i(operand), .wk_o(wk), .start_o(start)
  );

  always_comb begin
    pass_stage0       = pass;
    pass_stage0.index = 2'(at_stage(0));
  end

  wlf_pipe_reg #(.T(pass_t), .Enable(Pipelined)) u_stage1 (
    .clk_i, .d_i(pass_stage0), .q_o(pass_stage1)
  );
  wlf_pipe_reg #(.T(pass_t), .Enable(Pipelined)) u_stage2 (
    .clk_i, .d_i(pass_stage1), .q_o(pass_stage2)
  );
  wlf_pipe_reg #(.T(pass_t), .Enable(Pipelined)) u_stage3 (
    .clk_i, .d_i(pass_stage2), .q_o(pass_stage3)
  );
  always_ff @(posedge clk_i) pass_q <= pass_stage3;

  wlf_sha256_rounds #(.Pipelined(Pipelined), .Lanes(Shifted)) u_rounds (
    .clk_i, .wipe_i, .pass_i(pass_q), .wk_i(wk), .start_i(start), .pass_o(summed), .sum_o(sum)
  );

  wlf_values #(.Count(Contexts), .WriteLanes(Shifted), .ReadLanes(Lanes)) u_replies (
    .clk_i, .wipe_i, .write_i(summed.replies), .write_at_i({5'(summed.index), summed.beat}),
    .data_i(sum), .read_at_i({5'(index_of(chosen_i)), beat_i}), .data_o(reply_o)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear) begin
    starts_where_it_is_free: assert ((start_i & ~free_o) == 0);
    takes_only_a_reply: assert ((taken_i & ~replying_o) == 0);
    if (start_i != 0 && job_i.op != HashBlock) can_pad: assert (Pads);
    if (start_i != 0 && job_i.resumed) can_resume: assert (SharesRounds && job_i.midstate);
  end
`endif

endmodule
