// SHAKE128 or SHAKE256 (FIPS 202, section 6.2), with 32 bytes of output. A keyed hash is one block,
// and takes 25 cycles.
//
// With `Streams` it also hashes a message of any length. The state then rotates past one word of
// XOR gates, so that the other bits of the rate need none.
module wlf_shake import wlf_pkg::*; #(
  parameter bit Streams = 1'b0
) (
  input  logic      clk_i,
  input  wipe_t     wipe_i,
  input  hash_e     hash_i,
  input  hash_req_t req_i,            // HashShort or HashLong
  input  logic      req_valid_i,
  output logic      req_ready_o,
  input  sponge_t   sponge_i,         // only while there is no request
  input  logic      sponge_valid_i,
  output logic      sponge_ready_o,
  output reply_t    rsp_o,
  output logic      rsp_valid_o,
  input  logic      rsp_ready_i
);

  localparam int unsigned Words = 50;
  localparam logic [7:0] FirstRound = 8'h01, LastRound = 8'h44;  // in the LFSR

  typedef enum logic [1:0] {Idle, Absorb, Permute, Squeeze} phase_e;

  phase_e phase_q;
  logic [Words*32-1:0] state_q, permuted, block;
  logic [7:0] lfsr_q, next_lfsr;
  tag_t tag_q;

  wlf_keccak_round u_round (
    .state_i(state_q), .lfsr_i(lfsr_q), .state_o(permuted), .lfsr_o(next_lfsr)
  );

  // Keccak's first byte is its rightmost.
  function automatic value_t reversed(value_t value);
    return {<<8{value}};
  endfunction

  wire unused_sweep = ^wipe_i.address;
  wire long = req_i.job.op == HashLong;

  always_comb begin
    block = '0;
    block[248+:8]   = 8'(req_i.job.fn);
    block[256+:256] = reversed(req_i.operands.key);
    block[512+:256] = reversed(long ? req_i.operands.left : req_i.operands.right);
    block[768+:264] = long ? {8'h1F, reversed(req_i.operands.right)} : 264'h1F;
    block[136*8-1]  = hash_i == Shake256;
    block[168*8-1]  = hash_i != Shake256;
  end

  // ---- A message's words ----

  logic [5:0] position_q;
  logic first_q, ended_q;  // its first block is being absorbed; its last word has come

  wire [5:0] rate = hash_i == Shake256 ? 6'd34 : 6'd42;
  wire absorbing = Streams && phase_q == Absorb;
  wire rotates = absorbing && (!sponge_ready_o || sponge_valid_i);
  wire word_t incoming = sponge_ready_o ? swap_bytes(sponge_i.word) : '0;
  wire closes = position_q == rate - 1'b1 && (ended_q || sponge_i.last);
  wire word_t absorbed = (first_q ? '0 : state_q[31:0]) ^ incoming ^ {closes, 31'd0};

  assign sponge_ready_o = absorbing && !ended_q && position_q < rate;

  // ---- The phases. The state loads while idle, so that only the phase needs `req_valid_i` ----

  wire replies = phase_q == Squeeze && !rsp_valid_o;
  assign req_ready_o = phase_q == Idle || replies;

  always_ff @(posedge clk_i) begin
    if (req_ready_o) {state_q, tag_q} <= {block, req_i.job.tag};
    else if (phase_q == Permute) state_q <= permuted;
    else if (rotates) state_q <= {absorbed, state_q[Words*32-1:32]};

    if (replies || wipe_i.active) rsp_o <= '{tag_q, reversed(state_q[255:0])};
    rsp_valid_o <= replies || rsp_valid_o && !rsp_ready_i;
    lfsr_q      <= phase_q == Permute ? next_lfsr : FirstRound;

    if (req_ready_o) begin
      {first_q, ended_q, position_q} <= {1'b1, req_valid_i, 6'd0};
      phase_q <= req_valid_i ? Permute : Streams && sponge_valid_i ? Absorb : Idle;
    end else if (rotates) begin
      position_q <= position_q + 1'b1;
      if (sponge_ready_o) ended_q <= sponge_i.last;
      if (position_q == 6'(Words - 1)) {phase_q, first_q, position_q} <= {Permute, 1'b0, 6'd0};
    end else if (phase_q == Permute && lfsr_q == LastRound) begin
      phase_q <= Streams && !ended_q ? Absorb : Squeeze;
    end
    if (wipe_i.active) {phase_q, rsp_valid_o} <= {Idle, 1'b0};
  end

  wlf_handshake_check #(.T(reply_t)) u_rsp_check (
    .clk_i, .off_i(wipe_i.active), .valid_i(rsp_valid_o), .ready_i(rsp_ready_i), .data_i(rsp_o)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!wipe_i.active) begin
    if (req_valid_i) is_a_keyed_hash: assert (req_i.job.op inside {HashShort, HashLong});
    if (req_valid_i) needs_no_midstate: assert (!req_i.job.midstate);
    if (Streams && sponge_valid_i) a_message_comes_alone: assert (!req_valid_i);
  end
`endif

endmodule
