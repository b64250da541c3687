// A SHA-256 core (FIPS 180-4, section 6.2) that also pads XMSS's keyed hashes. A block takes one
// pass through the logic for each round that it does not skip, and one more to reload the state.
//
// A pass has four stages. Without `Pipelined` they all happen in one cycle. With it
// each takes a cycle, and four independent hashes, called contexts, follow each other through them.
module wlf_sha256 import wlf_pkg::*, wlf_sha256_pkg::*; #(
  parameter bit Pipelined    = 1'b0,
  parameter bit SharesRounds = 1'b1,  // it supports HashShared and `resumed`
  parameter bit Pooled       = 1'b0
) (
  input  logic      clk_i,
  input  wipe_t     wipe_i,
  input  hash_req_t req_i,
  input  logic      req_valid_i,
  output logic      req_ready_o,
  output reply_t    rsp_o,
  output logic      rsp_valid_o,
  input  logic      rsp_ready_i
);

  localparam int unsigned Contexts = Pipelined ? 4 : 1;
  localparam bit Ahead = Pooled && !Pipelined && !SharesRounds;
  typedef logic [bits_for(Contexts)-1:0] index_t;
  typedef logic [$clog2(Contexts + 1)-1:0] fill_t;

  wire clear = wipe_i.active;

  // ---- Each context's operands: written at stage 2, and read at stage 0 for use at stage 1 ----

  index_t at_stage0_q, at_stage1_q, at_stage2_q;
  operands_t stored, operands;

  always_ff @(posedge clk_i) begin
    at_stage0_q <= clear ? index_t'(~wipe_i.address) : at_stage0_q + 1'b1;
    {at_stage1_q, at_stage2_q} <= {at_stage0_q, at_stage1_q};
  end

  wlf_ram #(.T(operands_t), .Depth(Contexts)) u_operands (
    .clk_i,
    .write_i(req_ready_o), .write_address_i(at_stage2_q), .data_i(req_i.operands),
    .read_address_i(at_stage0_q), .data_o(stored)
  );
  wlf_pipe_reg #(.T(operands_t), .Enable(Pipelined)) u_read (.clk_i, .d_i(stored), .q_o(operands));

  // ---- The passes. The rounds run one pass behind the sequencer and the schedule ----

  pass_t pass, pass_stage1, pass_stage2, pass_stage3, pass_q;
  fetch_t fetch;
  word_t wk;
  reply_t reply;
  logic room, take_room, reply_valid;

  wlf_sha256_sequencer #(.Pipelined(Pipelined), .SharesRounds(SharesRounds)) u_sequencer (
    .clk_i, .clear_i(clear),
    .job_i(req_i.job), .job_valid_i(req_valid_i), .job_ready_o(req_ready_o),
    .room_i(room), .take_room_o(take_room),
    .pass_o(pass), .fetch_o(fetch)
  );

  wlf_sha256_schedule #(.Pipelined(Pipelined), .Ahead(Ahead)) u_schedule (
    .clk_i, .reload_i(pass.reload), .resumed_i(pass.resumed), .fetch_i(fetch),
    .operands_i(operands), .wk_o(wk)
  );

  wlf_pipe_reg #(.T(pass_t), .Enable(Pipelined)) u_stage1 (.clk_i, .d_i(pass), .q_o(pass_stage1));
  wlf_pipe_reg #(.T(pass_t), .Enable(Pipelined)) u_stage2 (
    .clk_i, .d_i(pass_stage1), .q_o(pass_stage2)
  );
  wlf_pipe_reg #(.T(pass_t), .Enable(Pipelined)) u_stage3 (
    .clk_i, .d_i(pass_stage2), .q_o(pass_stage3)
  );
  always_ff @(posedge clk_i) pass_q <= pass_stage3;

  wlf_sha256_rounds #(.Pipelined(Pipelined)) u_rounds (
    .clk_i, .pass_i(pass_q), .wk_i(wk), .key_i(operands.key), .left_i(operands.left),
    .reply_o(reply), .reply_valid_o(reply_valid)
  );

  // ---- A queue of replies. Room is reserved for each before it is computed ----

  index_t head_q, tail_q;
  fill_t  reserved_q, queued_q;
  wire taken = rsp_valid_o && rsp_ready_i;

  assign room        = reserved_q != fill_t'(Contexts);
  assign rsp_valid_o = queued_q != 0;

  always_ff @(posedge clk_i) begin
    reserved_q <= clear ? '0 : reserved_q + fill_t'(take_room) - fill_t'(taken);
    queued_q   <= clear ? '0 : queued_q + fill_t'(reply_valid) - fill_t'(taken);
    head_q     <= clear ? '0 : head_q + index_t'(taken);
    tail_q     <= clear ? index_t'(wipe_i.address) : tail_q + index_t'(reply_valid);
  end

  wlf_ram #(.T(reply_t), .Depth(Contexts)) u_replies (
    .clk_i,
    .write_i(reply_valid || clear), .write_address_i(tail_q), .data_i(reply),
    .read_address_i(head_q), .data_o(rsp_o)
  );

  wlf_handshake_check #(.T(hash_req_t)) u_req_check (
    .clk_i, .off_i(clear), .valid_i(req_valid_i), .ready_i(req_ready_o), .data_i(req_i)
  );
  wlf_handshake_check #(.T(reply_t)) u_rsp_check (
    .clk_i, .off_i(clear), .valid_i(rsp_valid_o), .ready_i(rsp_ready_i), .data_i(rsp_o)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear) begin
    if (reply_valid) a_reply_has_room: assert (queued_q < reserved_q);
    if (req_valid_i && req_i.job.resumed) can_resume: assert (SharesRounds && req_i.job.midstate);
  end
`endif

endmodule
