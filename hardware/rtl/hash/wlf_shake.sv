// SHAKE128 or SHAKE256 (FIPS 202, section 6.2), with 32 bytes of output. A keyed hash is one block,
// and takes 25 cycles.
//
// With `Streams` it also hashes a message of any length. The state then rotates past one word of
// XOR gates, so that the other bits of the rate need none. With `Collects` too, it takes whole
// blocks from wlf_sponge_block instead, so that a short message is as fast as a keyed hash.
//
// wlf_pool describes the ports.
module wlf_shake import wlf_pkg::*; #(
  parameter int unsigned Lanes    = 2,
  parameter bit          Streams  = 1'b0,
  parameter bit          Collects = Streams && is_multi(wlf_design_pkg::Config)
) (
  input  logic              clk_i,
  input  wipe_t             wipe_i,
  input  hash_e             hash_i,
  output logic              free_o,
  output logic              idle_o,
  input  logic              start_i,
  input  hash_job_t         job_i,           // HashShort or HashLong
  input  logic              write_i,
  input  read_t             write_at_i,
  input  word_t [Lanes-1:0] operand_i,
  input  sponge_t           sponge_i,        // only while there is no job
  input  logic              sponge_valid_i,
  output logic              sponge_ready_o,
  output logic              replying_o,
  output tag_t              tag_o,
  input  beat_t             beat_i,
  output word_t [Lanes-1:0] reply_o,
  input  logic              taken_i
);

  localparam int unsigned Words = 50;

  function automatic logic [7:0] lfsr_in_round(int round);
    logic [7:0] lfsr = 8'h01;
    for (int i = 0; i < 7 * round; i++) lfsr = lfsr << 1 ^ (lfsr[7] ? 8'h71 : 8'h00);
    return lfsr;
  endfunction

  // It takes the next job only just in time, so that a pool can give that to whichever hash core
  // will be free first.
  localparam logic [7:0] FirstRound = lfsr_in_round(0), LastRound = lfsr_in_round(23);
  localparam logic [7:0] FreeRound = lfsr_in_round(Lanes == 1 ? 0 : 17 - 16 / Lanes);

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

  // ---- The next job. Its operands are stored in the order of the block ----

  hash_job_t job_q;
  value_t [2:0] operands;
  logic has_job_q, has_operands_q;

  wire unused_fields = ^job_q;
  wire long = job_q.op == HashLong;
  wire [1:0] position = write_at_i.operand == OperandKey ? 0
                      : write_at_i.operand == OperandRight && long ? 2 : 1;

  for (genvar i = 0; i < 3; i++) begin : g_operand
    wlf_values #(.WriteLanes(Lanes), .ReadLanes(8)) u_operand (
      .clk_i, .wipe_i, .write_i(write_i && position == i), .write_at_i({5'd0, write_at_i.beat}),
      .data_i(operand_i), .read_at_i('0), .data_o(operands[i])
    );
  end

  always_comb begin
    block = '0;
    block[248+:8]   = 8'(job_q.fn);
    block[256+:512] = {reversed(operands[1]), reversed(operands[0])};
    block[768+:264] = long ? {8'h1F, reversed(operands[2])} : 264'h1F;
    block[136*8-1]  = hash_i == Shake256;
    block[168*8-1]  = hash_i != Shake256;
  end

  // ---- A message's words ----

  logic [5:0] position_q;
  logic first_q, ended_q;  // its first block is being absorbed; its last word has come

  wire [5:0] rate = hash_i == Shake256 ? 6'd34 : 6'd42;
  wire absorbing = Streams && !Collects && phase_q == Absorb;
  wire takes_word = absorbing && !ended_q && position_q < rate;
  wire rotates = absorbing && (!takes_word || sponge_valid_i);
  wire word_t incoming = takes_word ? swap_bytes(sponge_i.word) : '0;
  wire closes = position_q == rate - 1'b1 && (ended_q || sponge_i.last);
  wire word_t absorbed = (first_q ? '0 : state_q[31:0]) ^ incoming ^ {closes, 31'd0};

  // ---- Or its blocks. One that follows the last only asks for more output ----

  word_t [41:0] collected;
  tag_t collected_tag;
  logic has_block, is_last, is_longer, takes_block, longer_q;

  if (Collects) begin : g_blocks
    wlf_sponge_block u_block (
      .clear_i(wipe_i.active), .block_o(collected), .last_o(is_last), .longer_o(is_longer),
      .tag_o(collected_tag), .valid_o(has_block), .ready_i(takes_block), .*
    );
  end else begin : g_words
    wire unused_by_words = ^{sponge_i.tag, sponge_i.longer};
    assign {collected, collected_tag, has_block, is_last, is_longer} = '0;
    assign sponge_ready_o = takes_word;
  end

  // ---- The phases. The state loads while idle, so that only the phase needs to know of a job ----

  logic ends_soon_q;

  wire replies = phase_q == Squeeze && !replying_o;
  wire holds = Collects && longer_q;
  wire loads = phase_q == Idle || replies && !holds;
  wire squeezes = has_block && phase_q == Absorb && ended_q;

  assign takes_block = has_block && (loads || phase_q == Absorb);

  assign free_o = !has_job_q && ends_soon_q;
  assign idle_o = phase_q == Idle;

  wlf_values #(.WriteLanes(8), .ReadLanes(Lanes)) u_reply (
    .clk_i, .wipe_i, .write_i(replies), .write_at_i('0), .data_i(reversed(state_q[255:0])),
    .read_at_i({5'd0, beat_i}), .data_o(reply_o)
  );

  always_ff @(posedge clk_i) begin
    if (squeezes) state_q[255:0] <= state_q[511:256];
    else if (takes_block) state_q <= (loads ? '0 : state_q) ^ $bits(state_q)'(collected);
    else if (loads) state_q <= block;
    else if (phase_q == Permute) state_q <= permuted;
    else if (rotates) state_q <= {absorbed, state_q[Words*32-1:32]};

    if (loads) tag_q <= has_operands_q ? job_q.tag : collected_tag;
    if (replies) tag_o <= tag_q;
    replying_o <= replies || replying_o && !taken_i;
    lfsr_q     <= phase_q == Permute ? next_lfsr : FirstRound;

    if (phase_q == Permute && lfsr_q == FreeRound) ends_soon_q <= 1'b1;
    if (loads && has_operands_q) {has_job_q, has_operands_q, ends_soon_q} <= '0;
    if (start_i) {has_job_q, job_q} <= {1'b1, job_i};
    if (write_i && write_at_i == {OperandRight, last_beat(Lanes)}) has_operands_q <= 1'b1;

    if (takes_block) begin
      {ended_q, longer_q} <= {is_last, is_longer && is_last && !squeezes};
      phase_q <= squeezes ? Squeeze : Permute;
    end else if (loads) begin
      {first_q, ended_q, position_q} <= {1'b1, has_operands_q, 6'd0};
      phase_q <= has_operands_q ? Permute : Streams && !Collects && sponge_valid_i ? Absorb : Idle;
    end else if (replies) begin
      phase_q <= Absorb;
    end else if (rotates) begin
      position_q <= position_q + 1'b1;
      if (sponge_ready_o) ended_q <= sponge_i.last;
      if (position_q == 6'(Words - 1)) {phase_q, first_q, position_q} <= {Permute, 1'b0, 6'd0};
    end else if (phase_q == Permute && lfsr_q == LastRound) begin
      phase_q <= Streams && !ended_q ? Absorb : Squeeze;
    end

    if (wipe_i.active) begin
      {phase_q, ends_soon_q} <= {Idle, 1'b1};
      {has_job_q, has_operands_q, job_q, replying_o, tag_o, longer_q} <= '0;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!wipe_i.active) begin
    if (start_i) starts_while_free: assert (free_o);
    if (start_i) is_a_keyed_hash: assert (job_i.op inside {HashShort, HashLong});
    if (start_i) needs_no_midstate: assert (!job_i.midstate);
    if (Streams && sponge_valid_i) a_message_comes_alone: assert (!has_job_q);
  end
`endif

endmodule
