// A SHA-256 core answers each job once, under its tag, unless the job has `more`. One context and
// one tag, any ones, stand for each. What the hash computes is cut away.
module sha256_proof import wlf_pkg::*; #(
  parameter  bit          SharesRounds = 1'b0,
  localparam bit          Pipelined    = wlf_design_pkg::Config.pipelined,
  localparam int unsigned Lanes        = lanes_of(wlf_design_pkg::Config),
  localparam int unsigned Contexts     = Pipelined ? 4 : 1
) (
  input logic                 clk_i,
  input wipe_t                wipe_i,
  input logic  [Contexts-1:0] start_i,
  input hash_job_t            job_i,
  input logic  [Contexts-1:0] write_i,
  input read_t                write_at_i,
  input word_t [Lanes-1:0]    operand_i,
  input logic  [Contexts-1:0] chosen_i,
  input beat_t                beat_i,
  input logic  [Contexts-1:0] taken_i
);

  logic [Contexts-1:0] free_o, replying_o;
  tag_t tag_o;
  word_t [Lanes-1:0] reply_o;

  wlf_sha256 #(.Lanes(Lanes), .Pipelined(Pipelined), .SharesRounds(SharesRounds)) dut (
    .idle_o(), .*
  );

  // ---- Zeroising comes first, and lasts for 8 cycles or more. The pool obeys its rules ----

  wire off_i = wipe_i.active;
  logic was_off_q = 1'b1;
  logic [7:0] wiped_q = '0;
  logic [bits_for(Contexts)-1:0] context_q;

  wire [bits_for(Contexts)-1:0] watched = Pipelined ? context_q : '0;

  always_ff @(posedge clk_i) begin
    {was_off_q, context_q} <= {off_i, context_q};
    wiped_q <= off_i ? {wiped_q[6:0], 1'b1} : '0;
  end

  always_comb begin
    if (was_off_q && !off_i) assume (wiped_q == '1);
    assume ((chosen_i & chosen_i - 1'b1) == 0);
  end

  wire wipe_t shortest_wipe = '{active: was_off_q && wiped_q != '1, default: '0};  // for a search

  context_rules #(.Lanes(Lanes)) u_rules (
    .free_i(free_o[watched]), .start_i(start_i[watched]), .write_i(write_i[watched]),
    .replying_i(replying_o[watched]), .chosen_i(chosen_i[watched]), .tag_i(tag_o),
    .reply_i(reply_o), .taken_i(taken_i[watched]), .*
  );

  // ---- The jobs with the watched tag: by the ports, and by what the core holds ----

  localparam logic [2:0] Idle = 0, Loading = 1, Running = 2, Circling = 3, Draining = 4;

  tag_t tag_q;
  logic [2:0] owed_q;

  function automatic logic counts(hash_job_t job);
    return !job.more && job.tag == tag_q;
  endfunction

  wire answers = chosen_i[watched] && tag_o == tag_q;
  wire answered = answers && taken_i[watched];

  always_ff @(posedge clk_i) begin
    tag_q  <= tag_q;
    owed_q <= off_i ? '0 : owed_q + 3'(start_i[watched] && counts(job_i)) - 3'(answered);
  end

  // The sequencer shows each context in its turn.
  wire has_turn = !Pipelined || 2'(dut.turn_q + 1'b1) == watched;
  wire hash_job_t job = dut.u_sequencer.context_q.job;
  wire [2:0] state = dut.u_sequencer.context_q.state;
  wire has_job = state inside {Loading, Running, Circling};
  wire waiting = dut.waiting_q[watched], owing = dut.owing_q[watched];
  wire [2:0] held = 3'(waiting && counts(dut.jobs_q[watched])) + 3'(has_job && counts(job))
                  + 3'(owing && dut.tags_q[watched] == tag_q);

  always_comb if (!off_i) begin
    if (answers) answers_once: assert (owed_q != 0);
    if (has_turn) forgets_none: assert (held == owed_q);

    an_answer_with_more_owed: cover (answered && owed_q > 1);
    a_wait_for_the_next_block: cover (has_turn && state == Circling && job.more);
  end

  // ---- For induction. The datapath never stalls, so a reply's age says how far it has come ----

  localparam int unsigned Shifted = Lanes == 1 ? 1 : 2, Shifts = 8 / Shifted;
  localparam int unsigned Readable = Pipelined ? 4 * Shifts + 3 : Lanes > Shifted ? Shifts + 1 : 2;

  logic [4:0] age_q;

  always_ff @(posedge clk_i) begin
    if (age_q != '1) age_q <= age_q + 1'b1;
    if (dut.take_room && (!Pipelined || 2'(dut.turn_q + 2'd2) == watched)) age_q <= '0;
    if (off_i) age_q <= '1;
  end

  wire [1:0] block = dut.u_sequencer.context_q.block;
  wire [5:0] round = dut.u_sequencer.context_q.round;
  wire beat_t beat = dut.u_sequencer.context_q.beat;
  wire replies = dut.u_sequencer.context_q.replies;
  wire in_data_block = block == 1 || job.op == HashPrefix;
  wire has_read = state == Running && round > (Pipelined ? 56 : 47) && !dut.u_sequencer.shared;
  wire needs_operands = state inside {Loading, Running} && (in_data_block ? !has_read : block == 0);

  always_comb if (!off_i) begin
    if (!Pipelined) assert (dut.turn_q == 0);
    assert (replying_o[watched] == (owing && age_q >= Readable));
    if (age_q <= Readable + last_beat(Lanes)) assert (owing);
    if (chosen_i[watched]) assert (Readable + beat_i <= age_q);
    if (has_turn) begin
      assert (state <= Draining && beat < Shifts);
      assert (2'(free_o[watched]) + 2'(waiting) + 2'(needs_operands) == 1);
      assert (age_q == '1 || age_q % Contexts == 0);
      assert (replies == age_q < Shifts * Contexts);
      if (replies) assert (state inside {Loading, Draining} && beat == age_q / Contexts);
      if (has_job) assert (block <= (job.op == HashLong ? 2 : 1));
      if (state == Idle) assert (beat == 0);
      if (state == Loading) assert (round < 8 || round == 63);
      if (state == Running) assert (beat == (dut.u_sequencer.saves ? round[2:0] : '0));
      if (state == Circling) assert (dut.u_sequencer.is_last_block);
    end
  end

endmodule
