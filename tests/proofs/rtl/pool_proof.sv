// The design's pool, around hash cores that do anything at any time, within context_rules.
module pool_proof import wlf_pkg::*; #(
  localparam config_t     Config = wlf_design_pkg::Config,
  localparam int unsigned Lanes  = lanes_of(Config)
) (
  input logic              clk_i,
  input wipe_t             wipe_i,
  input hash_e             hash_i,
  input sponge_t           sponge_i,
  input logic              sponge_valid_i,
  input hash_job_t         req_i,
  input logic              req_valid_i,
  input word_t [Lanes-1:0] operand_i,
  input logic              rsp_ready_i
);

  localparam bit Pipelined = Config.pipelined;
  localparam int unsigned Sha256Cores = Config.sha256 ? Config.cores : 0;
  localparam int unsigned ShakeCores = Config.shake ? Config.cores : 0;
  localparam int unsigned Each = Pipelined ? 4 : 1, Sha256Contexts = Sha256Cores * Each;
  localparam int unsigned Contexts = Sha256Contexts + ShakeCores;
  localparam beat_t LastBeat = last_beat(Lanes);

  typedef logic [Contexts-1:0] contexts_t;
  typedef word_t [Lanes-1:0] data_t;

  function automatic logic at_most_one(contexts_t contexts);
    return (contexts & contexts - 1'b1) == 0;
  endfunction

  function automatic int unsigned core_of(int unsigned i);
    return i < Sha256Contexts ? i / Each : i - Sha256Contexts + Sha256Cores;
  endfunction

  logic req_ready_o;
  read_t read_o;
  strobe_t rsp_o;
  tag_t rsp_tag_o;
  data_t rsp_data_o;

  wlf_pool #(
    .Lanes(Lanes), .Sha256Cores(Sha256Cores), .ShakeCores(ShakeCores), .Pipelined(Pipelined)
  ) dut (.sponge_ready_o(), .*);

  // ---- Zeroising comes first. A request stands, and a job of two operands does not resume ----

  wire off_i = wipe_i.active;
  wire has_two = req_i.op inside {HashBlock, HashLong};
  logic started_q = 1'b0;

  always_ff @(posedge clk_i) started_q <= 1'b1;

  always_comb begin
    if (!started_q) assume (off_i);
    if (req_valid_i) assume (!(has_two && req_i.resumed));
  end

  offer_stands #(.T(logic [$bits({hash_i, req_i})-1:0]), .Assumed(1'b1)) u_request (
    .valid_i(req_valid_i), .ready_i(req_ready_o), .data_i({hash_i, req_i}), .*
  );

  for (genvar i = 0; i < Contexts; i++) begin : g_contexts
    context_rules #(.Lanes(Lanes), .ProvesPool(1'b1)) u_rules (
      .free_i(dut.free[i]), .start_i(dut.start[i]), .write_i(dut.write[i]),
      .write_at_i(dut.write_at), .replying_i(dut.replying[i]), .chosen_i(dut.chosen[i]),
      .beat_i(dut.beat_q), .tag_i(dut.replies[core_of(i)].tag),
      .reply_i(dut.replies[core_of(i)].data), .taken_i(dut.taken[i]), .*
    );
  end

  // ---- Each request starts one context of the right kind, which gets each beat of its operands
  // once. A beat is written a cycle after it is read, so this compares with the cycle before ----

  typedef logic [2:0][7:0] beats_t;  // a bit for each beat of each operand

  localparam logic [7:0] Whole = 8'((2 << LastBeat) - 1);

  contexts_t suited, start_q, free_q, owner_q;
  beats_t needed_q, written_q;
  read_t [2:0] read_q;
  logic [2:0] asked_q;
  logic served_q, needs_key_q;  // unless it begins with the prefix
  data_t operand_q;

  always_comb begin
    automatic logic sha256 = hash_i == Sha256 || req_i.tag.precomputing;
    for (int i = 0; i < Contexts; i++) begin
      suited[i] = Sha256Cores == 0 || ShakeCores == 0 || sha256 == i < Sha256Contexts;
      if (req_i.op == HashBlock && 0 < i && i < Sha256Contexts) suited[i] = 1'b0;
    end
  end

  wire writes = dut.write != 0;
  wire beats_t written = written_q | beats_t'(writes) << dut.write_at;
  wire starts = writes && dut.write_at == {OperandKey, needs_key_q ? LastBeat : 3'd0};

  always_ff @(posedge clk_i) begin
    {start_q, free_q, served_q} <= {dut.start, dut.free, req_ready_o};
    {read_q, operand_q}         <= {read_q[1:0], read_o, operand_i};
    asked_q   <= {served_q ? 2'b00 : asked_q[1:0], req_valid_i};
    needed_q  <= {Whole, Whole, has_two || req_i.resumed ? Whole : 8'd0};
    written_q <= served_q ? '0 : written;
    needs_key_q <= req_i.midstate || req_i.op == HashBlock;
    if (writes) owner_q <= dut.write;
    if (off_i) {start_q, served_q, asked_q, written_q} <= '0;
  end

  always_comb if (!off_i) begin
    one_core_takes: assert (at_most_one(dut.start) && (dut.start & ~suited) == 0);
    starts_with_its_key: assert (start_q == (starts ? dut.write : '0));
    if (starts && needs_key_q) has_the_whole_key: assert (written[OperandKey] == Whole);
    if (served_q) has_every_operand: assert (written == needed_q);
    if (writes) begin
      writes_one_context: assert (written_q != 0 ? dut.write == owner_q
                                  : at_most_one(dut.write) && (dut.write & free_q) != 0);
      writes_each_beat_once: assert (asked_q[0] && written != written_q);
      writes_what_it_read: assert ({dut.write_at, dut.operand} == {read_q[0], operand_q});
      if (Pipelined) names_a_beat_thrice: assert (asked_q == '1 && read_q == {3{read_q[0]}});
    end
  end

  // ---- Each beat of each reply comes out once, in order and with its tag ----

  typedef struct packed {
    logic  last;
    beat_t beat;
    tag_t  tag;
    data_t data;
  } reply_t;

  beat_t beat_q;
  reply_t given;

  wire gives = dut.chosen != 0 && dut.ready;
  wire reply_t reply = {rsp_o.last, rsp_o.beat, rsp_tag_o, rsp_data_o};

  always_comb begin
    given = '{last: beat_q == LastBeat, beat: beat_q, default: '0};
    for (int i = 0; i < Contexts; i++) begin
      if (dut.chosen[i]) {given.tag, given.data} = dut.replies[core_of(i)];
    end
  end

  always_ff @(posedge clk_i) beat_q <= off_i || gives && given.last ? '0 : beat_q + 3'(gives);

  conduit #(.T(reply_t), .Holds(Pipelined)) u_replies (
    .in_i(gives), .in_data_i(given),
    .offered_i(rsp_o.valid), .out_i(rsp_o.valid && rsp_ready_i), .out_data_i(reply), .*
  );
  offer_stands #(.T(reply_t)) u_reply (
    .valid_i(rsp_o.valid), .ready_i(rsp_ready_i), .data_i(reply), .*
  );

  always_comb if (!off_i) begin
    one_core_gives: assert (at_most_one(dut.chosen));
    names_the_next_beat: assert (dut.beat_q == beat_q);
    takes_a_whole_reply: assert (dut.taken == (gives && given.last ? dut.chosen : '0));
  end

  // ---- Nothing waits for ever. One context, any one, stands for each ----

  logic [bits_for(Contexts)-1:0] watched_q;
  contexts_t overtook_q;
  logic [(Pipelined ? 4 : 2)-1:0] request_delay_q;
  logic [1:0] reply_delay_q;

  wire waits = dut.replying[watched_q] && !dut.taken[watched_q];
  wire request_stalls = req_valid_i && ((dut.free & suited) != 0 || written_q != 0) && !writes;
  wire reply_stalls = dut.replying != 0 && !rsp_o.valid;

  always_ff @(posedge clk_i) begin
    watched_q       <= watched_q;
    overtook_q      <= waits && !off_i ? overtook_q | dut.taken : '0;
    request_delay_q <= request_stalls && !off_i ? request_delay_q << 1 | 1'b1 : '0;
    reply_delay_q   <= {reply_delay_q[0], reply_stalls && !off_i};
  end

  always_comb assume (watched_q < Contexts);

  always_comb if (!off_i) begin
    a_free_core_is_used: assert (!(request_stalls && request_delay_q == '1));
    a_reply_is_offered: assert (!(reply_stalls && reply_delay_q == '1));
    if (Contexts > 1) no_core_overtakes_twice: assert ((overtook_q & dut.taken) == 0);

    the_last_core_takes: cover (served_q && dut.write[Contexts-1] && rsp_o.valid && !rsp_ready_i);
    a_core_gets_its_turn: cover (dut.taken[watched_q] && (Contexts == 1 || overtook_q != 0));
  end

  // ---- For induction. The beats before `read_o` are written ----

  wire copying = dut.u_requests.copying_q;
  wire [1:0] waited = dut.u_requests.waited_q;
  wire contexts_t target = dut.u_requests.target_q;
  wire has_started = read_o.operand != OperandKey
                  || read_o.beat != 0 && !req_i.midstate && req_i.op != HashBlock;
  wire before_right = has_started && (read_o.operand != OperandLeft || has_two);
  beats_t passed;

  always_comb begin
    passed = {Whole, has_two ? {8'd0, Whole} : {Whole, 8'd0}};
    if (read_o.operand == OperandKey) passed = '0;
    passed[read_o.operand] = (8'd1 << read_o.beat) - 1'b1;
  end

  always_comb if (!off_i) begin
    assert (at_most_one(target) && read_o.operand <= OperandKey && read_o.beat <= LastBeat);
    assert ((served_q ? '0 : written) == passed);
    assert (dut.beat_q <= LastBeat && (dut.chosen != 0 || dut.beat_q == 0));
    if (!copying) assert (read_o == {OperandKey, 3'd0} && (!Pipelined || waited == 0));
    if (Pipelined) assert (waited != '1);
    if (copying) assert (req_valid_i && (target & suited) != 0);
    if (copying && !has_started) assert ((target & dut.free) != 0);
    if (read_o.operand == OperandLeft) assert (has_two || req_i.resumed);
    if (passed != 0) assert (target == (writes ? dut.write : owner_q));
  end

  for (genvar i = 0; i < Contexts; i++) begin : g_loading
    always_comb if (!off_i && before_right && target[i]) assert (g_contexts[i].u_rules.loading_q);
  end

  // Those that overtook lie between the watched context and the last one chosen.
  if (Contexts > 1) begin : g_turns
    wire contexts_t chosen = dut.chosen, later = dut.g_shared.u_replies.later_q;
    wire contexts_t self = contexts_t'(1) << watched_q, above = ~((self << 1) - 1'b1);
    wire contexts_t between = later[watched_q] ? above | ~later : above & ~later;

    always_comb if (!off_i) begin
      assert ((contexts_t'(later << 1) & ~later) == 0);
      if (chosen != 0) assert (later == ~((chosen << 1) - 1'b1));
      if (overtook_q != 0) assert (dut.replying[watched_q] && chosen != 0);
      assert ((overtook_q & (self | chosen)) == 0);
      if (chosen != self) assert ((overtook_q & ~between) == 0);
      if (overtook_q != 0 && chosen != self) assert ((chosen & between) != 0);
    end
  end

endmodule
