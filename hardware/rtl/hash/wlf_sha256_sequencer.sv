// Takes jobs for a SHA-256 core's contexts, and walks each through its blocks and rounds.
//
// A context lets go of its job three rounds early, so that the next one starts without a gap. It
// does so only if there is room for the reply. If not, it simply hashes the job again: the datapath
// never has to stand still.
module wlf_sha256_sequencer import wlf_pkg::*, wlf_sha256_pkg::*; #(
  parameter bit Pipelined = 1'b0,
  parameter bit Headed    = 1'b1
) (
  input  logic      clk_i,
  input  logic      clear_i,
  // Beat 2
  input  hash_job_t job_i,
  input  logic      job_valid_i,
  output logic      job_ready_o,
  // Beat 3
  input  logic      room_i,
  output logic      take_room_o,
  // Beat 0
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
    logic       may_let_go;
    logic       replies;     // it has let go, and the coming turn gives the reply
    tag_t       reply_tag;
  } context_t;

  context_t context_q, context_d, beat0, beat1, beat2, accepted, beat3;

  // ---- Beat 0: say what this pass does ----

  wire starting = context_q.state == Starting;
  wire fresh = starting && !context_q.chained;
  wire head = Headed && context_q.job.op == HashHead;
  wire short_data = head || context_q.job.op == HashShort;
  wire [3:0] word = context_q.round[3:0];

  assign pass_o = '{
    turn:         context_q.state != Running,
    chained:      starting && context_q.chained,
    skips_zeroes: fresh && context_q.round == 6'(ZeroWords - 1),
    is_h:         context_q.job.fn[0],
    primed:       fresh && context_q.job.primed,
    resumed:      Headed && fresh && context_q.job.resumed,
    head:         fresh && head,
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
    beat0 = context_q;
    beat0.ends = context_q.round == 63;
    beat0.may_let_go = context_q.round == 60 && context_q.last_block;
    if (head && context_q.round == 6'(HeadWords - 1)) {beat0.ends, beat0.may_let_go} = '1;
    if (context_q.state != Running) {beat0.ends, beat0.may_let_go} = '0;
  end

  wlf_cut #(.T(context_t), .Enable(Pipelined)) u_beat1 (.clk_i, .d_i(beat0), .q_o(beat1));
  wlf_cut #(.T(context_t), .Enable(Pipelined)) u_beat2 (.clk_i, .d_i(beat1), .q_o(beat2));

  // ---- Beat 2: take a job ----

  assign job_ready_o = !beat2.has_job;

  always_comb begin
    accepted = beat2;
    if (job_ready_o && job_valid_i) {accepted.has_job, accepted.job} = {1'b1, job_i};
  end

  wlf_cut #(.T(context_t), .Enable(Pipelined)) u_beat3 (.clk_i, .d_i(accepted), .q_o(beat3));

  // ---- Beat 3: advance ----

  assign take_room_o = beat3.may_let_go && room_i;

  always_comb begin
    context_d = beat3;
    context_d.round = beat3.round + 1'b1;
    if (beat3.state != Running) context_d.replies = 1'b0;
    if (take_room_o) begin
      context_d.has_job   = 1'b0;
      context_d.replies   = 1'b1;
      context_d.reply_tag = beat3.job.tag;
    end

    if (beat3.state == Starting) begin
      context_d.state = Running;
      unique case (beat3.job.op)
        HashPrefix: context_d.last_block = 1'b1;
        HashLong:   context_d.last_block = beat3.block == 2;
        default:    context_d.last_block = beat3.block == 1;
      endcase
    end else if (beat3.state == Idle || beat3.ends) begin
      context_d.chained = beat3.ends && !beat3.last_block;
      context_d.state   = context_d.has_job ? Starting : Idle;
      context_d.round   = 63;
      if (context_d.chained) context_d.block = beat3.block + 1'b1;
      else if (beat3.job.primed || beat3.job.op == HashBlock) begin
        context_d.block = 1;
        if (beat3.job.resumed) context_d.round = 6'(HeadWords - 1);
      end else begin
        context_d.block = 0;
        if (beat3.job.fn inside {FunctionF, FunctionH}) context_d.round = 6'(ZeroWords - 1);
      end
    end
  end

  always_ff @(posedge clk_i) context_q <= clear_i ? '0 : context_d;

endmodule
