// A pool of hash cores behind one interface. Each context of a hash core has a bit in these:
//
//   free      it can take a job, which `start` gives it; `write` then gives it the operands
//   idle      it would begin that job at once
//   replying  it has a reply, whose tag and beats it shows while `chosen`, until it is `taken`
//
// Replies take turns, and each leaves as an unbroken run of beats.
module wlf_pool import wlf_pkg::*; #(
  parameter int unsigned Lanes        = 2,
  parameter int unsigned Sha256Cores  = 1,
  parameter int unsigned ShakeCores   = 0,
  parameter bit          Pipelined    = 1'b0,
  parameter bit          Pads         = 1'b1,  // see wlf_sha256
  parameter bit          SharesRounds = 1'b0
) (
  input  logic              clk_i,
  input  wipe_t             wipe_i,
  input  hash_e             hash_i,  // a midstate goes to SHA-256 whatever this is
  input  sponge_t           sponge_i,
  input  logic              sponge_valid_i,
  output logic              sponge_ready_o,
  input  hash_job_t         req_i,
  input  logic              req_valid_i,
  output logic              req_ready_o,
  output read_t             read_o,
  input  word_t [Lanes-1:0] operand_i,
  output strobe_t           rsp_o,
  output tag_t              rsp_tag_o,
  output word_t [Lanes-1:0] rsp_data_o,
  input  logic              rsp_ready_i
);

  localparam int unsigned Cores = Sha256Cores + ShakeCores, Each = Pipelined ? 4 : 1;
  localparam int unsigned Sha256Contexts = Sha256Cores * Each;
  localparam int unsigned Contexts = Sha256Contexts + ShakeCores;

  typedef logic [Contexts-1:0] contexts_t;

  typedef struct packed {
    tag_t              tag;
    word_t [Lanes-1:0] data;
  } reply_t;

  wire clear = wipe_i.active;

  contexts_t free, idle, start, write, replying, chosen, taken;
  read_t write_at;
  word_t [Lanes-1:0] operand;
  reply_t replies[Cores];
  logic [Cores-1:0] is_chosen, sponges_ready;
  beat_t beat_q;

  // ---- The hash cores ----

  for (genvar i = 0; i < Sha256Cores; i++) begin : g_sha256
    wlf_sha256 #(
      .Lanes(Lanes), .Pipelined(Pipelined), .Pads(Pads), .SharesRounds(SharesRounds)
    ) u_hash_core (
      .clk_i, .wipe_i, .free_o(free[i*Each+:Each]), .idle_o(idle[i*Each+:Each]),
      .start_i(start[i*Each+:Each]), .job_i(req_i),
      .write_i(write[i*Each+:Each]), .write_at_i(write_at), .operand_i(operand),
      .replying_o(replying[i*Each+:Each]), .chosen_i(chosen[i*Each+:Each]), .beat_i(beat_q),
      .tag_o(replies[i].tag), .reply_o(replies[i].data), .taken_i(taken[i*Each+:Each])
    );

    assign {is_chosen[i], sponges_ready[i]} = {chosen[i*Each+:Each] != 0, 1'b0};
  end

  for (genvar i = 0; i < ShakeCores; i++) begin : g_shake
    localparam int unsigned Core = Sha256Cores + i, Context = Sha256Contexts + i;

    wlf_shake #(.Lanes(Lanes), .Streams(i == 0)) u_hash_core (
      .clk_i, .wipe_i, .hash_i, .free_o(free[Context]), .idle_o(idle[Context]),
      .start_i(start[Context]), .job_i(req_i),
      .write_i(write[Context]), .write_at_i(write_at), .operand_i(operand),
      .sponge_i, .sponge_valid_i, .sponge_ready_o(sponges_ready[Core]),
      .replying_o(replying[Context]), .beat_i(beat_q),
      .tag_o(replies[Core].tag), .reply_o(replies[Core].data), .taken_i(taken[Context])
    );

    assign is_chosen[Core] = chosen[Context];
  end

  wire unused_without_shake = ^{hash_i, sponge_i, sponge_valid_i};
  assign sponge_ready_o = sponges_ready != 0;

  // ---- Requests. A message's blocks all go to the first context, which holds their state ----

  localparam contexts_t Sha256s = contexts_t'(((Contexts + 1)'(1) << Sha256Contexts) - 1'b1);

  wire for_sha256 = ShakeCores == 0
                 || Sha256Cores > 0 && (hash_i == Sha256 || req_i.tag.precomputing);
  wire contexts_t suited = !for_sha256 ? ~Sha256s : req_i.op == HashBlock ? 1 : Sha256s;

  wlf_pool_requests #(.Lanes(Lanes), .Contexts(Contexts), .Slow(Pipelined)) u_requests (
    .clk_i, .clear_i(clear), .req_i, .req_valid_i, .req_ready_o, .read_o, .operand_i,
    .able_i(free & suited), .idle_i(idle), .start_o(start),
    .write_o(write), .write_at_o(write_at), .operand_o(operand)
  );

  // ---- Replies ----

  reply_t reply;
  logic ready;

  wire valid = chosen != 0, last = beat_q == last_beat(Lanes);

  assign taken = ready && last ? chosen : '0;

  always_ff @(posedge clk_i) begin
    if (valid && ready) beat_q <= next_beat(beat_q, Lanes);
    if (clear) beat_q <= '0;
  end

  if (Contexts == 1) begin : g_alone
    assign chosen = replying;
  end else begin : g_shared
    contexts_t next;

    wire chooses = !valid || ready && last;

    wlf_arbiter #(.Count(Contexts)) u_replies (
      .clk_i, .clear_i(clear), .requests_i(replying & ~chosen), .grant_o(next),
      .serve_i(chooses && next != 0)
    );

    always_ff @(posedge clk_i) if (chooses || clear) chosen <= clear ? '0 : next;
  end

  always_comb begin
    reply = '0;
    for (int i = 0; i < Cores; i++) reply |= is_chosen[i] || Cores == 1 ? replies[i] : '0;
  end

  wlf_slice #(.T(logic [$bits(reply)+3:0]), .Enable(Pipelined)) u_rsp (
    .clk_i, .clear_i(clear), .data_i({last, beat_q, reply}), .valid_i(valid), .ready_o(ready),
    .data_o({rsp_o.last, rsp_o.beat, rsp_tag_o, rsp_data_o}), .valid_o(rsp_o.valid),
    .ready_i(rsp_ready_i)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear) begin
    one_context_takes_a_job: assert ($onehot0(start));
    one_reply_leaves: assert ($onehot0(chosen));
    the_chosen_context_replies: assert ((chosen & ~replying) == 0);
  end
`endif

endmodule
