// Steps each context of a SHA-256 core through its job's blocks and rounds.
//
// The datapath never stalls. A block whose reply has no room yet, or whose next block has not come,
// shifts its variables round in a circle.
module wlf_sha256_sequencer import wlf_pkg::*, wlf_sha256_pkg::*; #(
  parameter bit          Pipelined    = 1'b0,
  parameter bit          Pads         = 1'b1,
  parameter bit          SharesRounds = 1'b1,
  parameter int unsigned Lanes        = 2
) (
  input  logic      clk_i,
  input  logic      clear_i,
  // Stage 0
  output pass_t     pass_o,
  output fetch_t    fetch_o,
  // Stage 3
  input  hash_job_t job_i,
  input  logic      job_valid_i,
  output logic      job_ready_o,
  output logic      releases_o,   // the job has read its operands
  input  logic      room_i,
  output logic      take_room_o,
  output tag_t      tag_o,        // of the reply that takes it
  output logic      idle_o
);

  // A job keeps its operands for as long as the next one's can still come in time. A pool then
  // gives that job to the hash core that will be free first.
  localparam logic [5:0] ReleaseRound = Pipelined ? 56 : 47;

  typedef enum logic [2:0] {Idle, Loading, Running, Circling, Draining} state_e;

  typedef struct packed {
    state_e     state;
    hash_job_t  job;
    logic [1:0] block;    // 0: prefix and key; 1: data; 2: padding alone
    logic       chained;  // the block goes on from the last one's sum
    logic [5:0] round;    // while Loading, the round before the first
    beat_t      beat;
    logic       adds, replies;
    logic       ends, ends_job, releases;  // worked out in stage 0
  } context_t;

  context_t context_q, context_d, stage0, stage1, stage2, stage3;

  // ---- Stage 0: say what this pass does ----

  wire hash_job_t job = context_q.job;
  wire unused_fields = ^job;
  wire [1:0] block = Pads ? context_q.block : 1;
  wire [5:0] round = context_q.round;
  wire [3:0] word = round[3:0];
  wire loading = context_q.state == Loading, running = context_q.state == Running;
  wire shared = SharesRounds && job.op == HashShared;
  wire resumed = SharesRounds && job.resumed && !context_q.chained;
  wire short_data = shared || job.op == HashShort;

  // A first block may start from other variables than its hash state, so it fetches that later.
  wire starts = loading && !context_q.chained;
  wire saves = running && !context_q.chained && round[5:3] == 3 && round[2:0] <= last_beat(Lanes);

  assign pass_o = '{
    shifts:  !running,
    adds:    !running && context_q.adds,
    chained: loading && context_q.chained || context_q.state == Circling,
    replies: !running && context_q.replies,
    saves:   saves || loading && context_q.chained,
    index:   '0,
    beat:    context_q.beat
  };

  always_comb begin
    fetch_o = '{operand: OperandKey, element: ~word[2:0], round: round, fn: job.fn, default: '0};
    fetch_o.expands = running && round >= 16;
    if (block == 0) begin
      fetch_o.takes_word = running;
      fetch_o.zeroes     = running && round inside {[14 : 14 + 6'(ZeroWords - 2)]};
      if (loading) fetch_o.constant = 32'(job.fn);
    end else if (block == 1) begin
      fetch_o.operand    = word < 8 && !short_data ? OperandLeft : OperandRight;
      fetch_o.takes_word = running && (word < 8 || !short_data);
      fetch_o.fills      = running && resumed && round inside {[14 : 14 + 6'(SharedWords - 1)]};
      if (short_data && word == 8) fetch_o.constant = 32'h80000000;
      if (short_data && word == 15) fetch_o.constant = 96 * 8;
    end else begin
      if (word == 0) fetch_o.constant = 32'h80000000;
      if (word == 15) fetch_o.constant = 128 * 8;
    end
    if (fetch_o.fills) fetch_o.element = 3'(13) - word[2:0];
    if (starts || saves) begin
      fetch_o.operand       = resumed && running ? OperandLeft : OperandKey;
      fetch_o.element       = context_q.beat;
      fetch_o.takes_beat    = job.midstate;
      fetch_o.initial_state = !job.midstate;
      fetch_o.after_prefix  = loading && block == 0;
    end
  end

  wire is_last_block = job.op == HashPrefix || block == (job.op == HashLong ? 2 : 1);

  always_comb begin
    stage0          = context_q;
    stage0.ends     = running ? round == (shared ? 6'(SharedWords - 1) : 63)
                    : context_q.state == Idle || context_q.beat == last_beat(Lanes);
    stage0.releases = running && (shared ? stage0.ends : round == ReleaseRound)
                   && (block == 1 || job.op == HashPrefix);
    stage0.ends_job = stage0.ends && is_last_block && (running || context_q.state == Circling);
    if (saves || !running && context_q.state != Idle) stage0.beat = next_beat(stage0.beat, Lanes);
    if (running) stage0.round = round + 1'b1;
  end

  wlf_pipe_reg #(.T(context_t), .Enable(Pipelined)) u_stage1 (.clk_i, .d_i(stage0), .q_o(stage1));
  wlf_pipe_reg #(.T(context_t), .Enable(Pipelined)) u_stage2 (.clk_i, .d_i(stage1), .q_o(stage2));
  wlf_pipe_reg #(.T(context_t), .Enable(Pipelined)) u_stage3 (.clk_i, .d_i(stage2), .q_o(stage3));

  // ---- Stage 3: choose what follows a block, or a run of shifts ----

  wire has_block = stage3.state inside {Running, Circling};
  wire ends_job = stage3.ends_job;
  wire is_over = take_room_o || stage3.ends && stage3.state inside {Idle, Draining};

  assign take_room_o = ends_job && !stage3.job.more && room_i;
  assign job_ready_o = is_over || ends_job && stage3.job.more;
  assign releases_o  = stage3.releases;
  assign tag_o       = stage3.job.tag;
  assign idle_o      = stage3.state inside {Idle, Draining};

  always_comb begin
    context_d = stage3;
    if (stage3.ends) begin
      context_d.replies = take_room_o;
      context_d.adds    = has_block && !(SharesRounds && stage3.job.op == HashShared);
      context_d.chained = has_block && !take_room_o;
      context_d.round   = 63;
      if (stage3.state == Loading) begin
        context_d.state   = Running;
        context_d.chained = stage3.chained;
        context_d.round   = stage3.round + 1'b1;
      end else if (has_block && !ends_job) begin
        context_d.state = Loading;
        context_d.block = stage3.block + 1'b1;
      end else if (job_ready_o && job_valid_i) begin
        context_d.state = Loading;
        context_d.job   = job_i;
        context_d.block = 2'(job_i.midstate || job_i.op == HashBlock);
        if (context_d.block == 0) context_d.round = 6'(ZeroWords - 1);
        if (SharesRounds && job_i.resumed) context_d.round = 6'(SharedWords - 1);
      end else if (is_over) begin
        context_d.state = has_block ? Draining : Idle;
      end else begin
        {context_d.state, context_d.adds} = {Circling, 1'b0};
      end
    end
  end

  always_ff @(posedge clk_i) context_q <= clear_i ? '0 : context_d;

endmodule
