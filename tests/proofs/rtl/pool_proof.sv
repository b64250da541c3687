// The pool, around cores that do anything at any time, but for what core_proof shows of them.
module pool_proof import wlf_pkg::*; #(
  parameter int unsigned Sha256Cores = 1,
  parameter int unsigned ShakeCores  = 0,
  parameter bit          Pipelined   = 1'b0
) (
  input logic      clk_i,
  input wipe_t     wipe_i,
  input hash_e     hash_i,
  input sponge_t   sponge_i,
  input logic      sponge_valid_i,
  input hash_req_t req_i,
  input logic      req_valid_i,
  input logic      rsp_ready_i
);

  localparam int unsigned Cores = Sha256Cores + ShakeCores;
  typedef logic [Cores-1:0] cores_t;

  function automatic logic at_most_one(cores_t cores);
    return (cores & cores - 1'b1) == 0;
  endfunction

  reply_t rsp_o, given;
  logic sponge_ready_o, req_ready_o, rsp_valid_o;

  wlf_pool #(.Sha256Cores(Sha256Cores), .ShakeCores(ShakeCores), .Pipelined(Pipelined)) dut (.*);

  wire off_i = wipe_i.active;
  logic started_q = 1'b0, was_off_q;

  always_ff @(posedge clk_i) {started_q, was_off_q} <= {1'b1, off_i};

  always_comb begin
    if (!started_q) assume (off_i);
    else if (was_off_q) assume (dut.replying == 0);
  end

  for (genvar i = 0; i < Cores; i++) begin : g_cores
    offer_stands #(.T(reply_t), .Assumed(1'b1)) u_reply (
      .valid_i(dut.replying[i]), .ready_i(dut.taken[i]), .data_i(dut.replies[i]), .*
    );
  end

  // ---- Each request reaches one core of the right kind, and each core's reply comes out once ----

  wire cores_t takers = dut.offered & dut.free, givers = dut.replying & dut.taken;
  cores_t suited;

  always_comb begin
    automatic logic sha256 = hash_i == Sha256 || dut.req.job.tag.precomputing;
    given = '0;
    for (int i = 0; i < Cores; i++) begin
      suited[i] = Sha256Cores == 0 || ShakeCores == 0 || sha256 == i < Sha256Cores;
      if (givers[i]) given = dut.replies[i];
    end
  end

  conduit #(.T(hash_req_t), .Holds(Pipelined || Sha256Cores > 1 || ShakeCores > 1)) u_requests (
    .in_i(req_valid_i && req_ready_o), .in_data_i(req_i),
    .offered_i(dut.req_valid), .out_i(takers != 0), .out_data_i(dut.req), .*
  );
  conduit #(.T(reply_t), .Holds(Pipelined)) u_replies (
    .in_i(givers != 0), .in_data_i(given),
    .offered_i(rsp_valid_o), .out_i(rsp_valid_o && rsp_ready_i), .out_data_i(rsp_o), .*
  );
  offer_stands #(.T(reply_t)) u_reply (
    .valid_i(rsp_valid_o), .ready_i(rsp_ready_i), .data_i(rsp_o), .*
  );

  // ---- Nothing waits for ever. One core, any one, stands for each ----

  logic [bits_for(Cores)-1:0] watched_q;
  cores_t able_q, overtook_q;
  logic [1:0] request_delay_q, reply_delay_q;

  wire cores_t able = dut.req_valid ? dut.free & suited : '0;
  wire waits = dut.replying[watched_q] && !givers[watched_q];
  wire request_stalls = able != 0 && takers == 0;
  wire reply_stalls = dut.replying != 0 && !rsp_valid_o;

  always_ff @(posedge clk_i) begin
    watched_q       <= watched_q;
    able_q          <= able;
    overtook_q      <= waits && !off_i ? overtook_q | givers : '0;
    request_delay_q <= {request_delay_q[0] && able == able_q, request_stalls && !off_i};
    reply_delay_q   <= {reply_delay_q[0], reply_stalls && !off_i};
  end

  always_comb assume (watched_q < Cores);

  always_comb if (!off_i) begin
    one_core_takes: assert (at_most_one(takers) && (takers & ~suited) == 0);
    one_core_gives: assert (at_most_one(givers));
    a_free_core_is_used: assert (!(request_stalls && request_delay_q == '1 && able == able_q));
    a_reply_is_offered: assert (!(reply_stalls && reply_delay_q == '1));
    if (Cores > 1) no_core_overtakes_twice: assert ((overtook_q & givers) == 0);

    the_last_core_takes: cover (takers[Cores-1] && rsp_valid_o && !rsp_ready_i);
    a_core_gets_its_turn: cover (givers[watched_q] && (Cores == 1 || overtook_q != 0));
  end

  // For induction: those that overtook lie between the watched core and the last one chosen.
  if (Cores > 1) begin : g_lemmas
    wire cores_t chosen = dut.g_shared.chosen_q, later = dut.g_shared.u_replies.later_q;
    wire cores_t above = ~((cores_t'(2) << watched_q) - 1'b1), self = cores_t'(1) << watched_q;
    wire cores_t passed = later[watched_q] ? above | ~later : above & ~later;

    always_comb if (!off_i) begin
      assert (at_most_one(chosen) && (chosen & ~dut.replying) == 0);
      assert ((cores_t'(later << 1) & ~later) == 0);
      if (chosen != 0) assert (later == ~((chosen << 1) - 1'b1));
      if (overtook_q != 0) assert (dut.replying[watched_q] && chosen != 0);
      assert ((overtook_q & (self | chosen)) == 0);
      if (chosen != self) assert ((overtook_q & ~passed) == 0);
      if (overtook_q != 0 && chosen != self) assert ((chosen & passed) != 0);
    end
  end

endmodule
