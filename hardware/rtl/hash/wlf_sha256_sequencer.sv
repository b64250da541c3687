// Takes jobs for a SHA-256 core's contexts, and steps each through its blocks and rounds.
//
// A context releases its job three rounds early, so that the next job starts without a gap. It does
// so only if there is room for the reply. Otherwise it hashes the same job again, so the datapath
// never has to stall.
module wlf_sha256_sequencer import wlf_pkg::*, wlf_sha256_pkg::*; #(
  parameter bit Pipelined    = 1'b0,
  parameter bit SharesRounds = 1'b1
) (
  input  logic      clk_i,
  input  logic      clear_i,
  // Stage 2
  input  hash_job_t job_i,
  input  logic      job_valid_i,
  output logic      job_ready_o,
  // Stage 3
  input  logic      room_i,
  output logic      take_room_o,
  // Stage 0
  output pass_t     pass_o,
  output fetch_t    fetch_o
);

  typedef enum logic [1:0] {Idle, Starting, Running} state_e;

  typedef struct packed {
    state_e     state;
    logic       has_job;
    hash_job_t  job;
    logic [1:0] block;       // 0: prefix and key; 1: data; 2: padding alone
    logic [5:0] round;       // while Starting, the round before the first
    logic       chained;
    logic       last_block;
    logic       ends;        // this is the block's last round
    logic       may_release;
    logic       replies;     // the job is released, and the next reload gives the reply
    tag_t       reply_tag;
  } context_t;

  context_t context_q, context_d, stage0, stage1, stage2, accepted, stage3;

  // ---- Stage 0: say what this pass does ----

  wire starting = context_q.state == Starting;
  wire fresh = starting && !context_q.chained;
  wire shared = SharesRounds && context_q.job.op == HashShared;
  wire short_data = shared || context_q.job.op == HashShort;
  wire [3:0] word = context_q.round[3:0];

  assign pass_o = '{
    reload:       context_q.state != Running,
    chained:      starting && context_q.chained,
    skips_zeroes: fresh && context_q.round == 6'(ZeroWords - 1),
    is_h:         context_q.job.fn[0],
    midstate:     fresh && context_q.job.midstate,
    resumed:      SharesRounds && fresh && context_q.job.resumed,
    shared:       fresh && shared,
    replies:      context_q.state != Running && context_q.replies,
    tag:          context_q.reply_tag
  };

  always_comb begin
    fetch_o = '{round: context_q.round, element: ~word[2:0], default: '0};
    if (context_q.state == Running && context_q.round >= 16) begin
      fetch_o.expand = 1'b1;
    end else if (context_q.state != Idle) begin
      if (context_q.block == 0) begin
        fetch_o.key  = word >= 8 && context_q.job.op != HashPrefix;
        fetch_o.left = word >= 8 && context_q.job.op == HashPrefix;
        if (word == 7) fetch_o.constant = 32'(context_q.job.fn);
      end else if (context_q.block == 1) begin
        fetch_o.left  = word < 8 && !short_data;
        fetch_o.right = word < 8 == short_data;
        if (short_data && word == 8) fetch_o.constant = 32'h80000000;
        if (short_data && word == 15) fetch_o.constant = 96 * 8;
      end else begin
        if (word == 0) fetch_o.constant = 32'h80000000;
        if (word == 15) fetch_o.constant = 128 * 8;
      end
    end
  end

  always_comb begin
    stage0 = context_q;
    stage0.ends = context_q.round == 63;
    stage0.may_release = context_q.round == 60 && context_q.last_block;
    if (shared && context_q.round == 6'(SharedWords - 1)) {stage0.ends, stage0.may_release} = '1;
    if (context_q.state != Running) {stage0.ends, stage0.may_release} = '0;
  end

  wlf_pipe_reg #(.T(context_t), .Enable(Pipelined)) u_stage1 (.clk_i, .d_i(stage0), .q_o(stage1));
  wlf_pipe_reg #(.T(context_t), .Enable(Pipelined)) u_stage2 (.clk_i, .d_i(stage1), .q_o(stage2));

  // ---- Stage 2: take a job ----

  assign job_ready_o = !stage2.has_job;

  always_comb begin
    accepted = stage2;
    if (job_ready_o && job_valid_i) {accepted.has_job, accepted.job} = {1'b1, job_i};
  end

  wlf_pipe_reg #(.T(context_t), .Enable(Pipelined)) u_stage3 (.clk_i, .d_i(accepted), .q_o(stage3));

  // ---- Stage 3: advance ----

  assign take_room_o = stage3.may_release && room_i;

  always_comb begin
    context_d = stage3;
    context_d.round = stage3.round + 1'b1;
    if (stage3.state != Running) context_d.replies = 1'b0;
    if (take_room_o) begin
      context_d.has_job   = 1'b0;
      context_d.replies   = 1'b1;
      context_d.reply_tag = stage3.job.tag;
    end

    if (stage3.state == Starting) begin
      context_d.state = Running;
      unique case (stage3.job.op)
        HashPrefix: context_d.last_block = 1'b1;
        HashLong:   context_d.last_block = stage3.block == 2;
        default:    context_d.last_block = stage3.block == 1;
      endcase
    end else if (stage3.state == Idle || stage3.ends) begin
      context_d.chained = stage3.ends && !stage3.last_block;
      context_d.state   = context_d.has_job ? Starting : Idle;
      context_d.round   = 63;
      if (context_d.chained) context_d.block = stage3.block + 1'b1;
      else if (stage3.job.midstate || stage3.job.op == HashBlock) begin
        context_d.block = 1;
        if (stage3.job.resumed) context_d.round = 6'(SharedWords - 1);
      end else begin
        context_d.block = 0;
        if (stage3.job.fn inside {FunctionF, FunctionH}) context_d.round = 6'(ZeroWords - 1);
      end
    end
  end

  always_ff @(posedge clk_i) context_q <= clear_i ? '0 : context_d;

endmodule
