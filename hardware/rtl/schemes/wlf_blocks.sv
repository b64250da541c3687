// Packs wlf_layout's words into padded blocks (FIPS 180-4, section 5.1.1, or SHAKE's suffix). A
// prefix may end inside a word, and all that follows it is then shifted by some bytes.
//
// A word is announced a cycle before it comes, and cannot wait then. So there is room only while
// the block that it goes to is open: here for SHA-256, or in wlf_sponge_block for SHAKE256.
module wlf_blocks import wlf_pkg::*; #(
  parameter bit Sha256s   = 1'b1,
  parameter bit Midstates = 1'b1
) (
  input  logic        clk_i,
  input  wipe_t       wipe_i,
  input  logic        sha256_i,
  input  logic        precomputing_i,  // the block is filled with zeroes, and gives the midstate
  input  logic        resumes_i,       // from that midstate

  input  tag_t        tag_i,
  input  logic        is_one_block_i,
  output logic        room_o,
  input  logic        takes_i,
  input  logic        last_i,
  input  logic [1:0]  bytes_i,         // 2 or 3 if only its last bytes count, and else 0
  input  word_t       word_i,

  output hash_job_t   hash_req_o,
  output logic        hash_req_valid_o,
  input  logic        hash_req_ready_i,
  input  read_t       hash_read_i,
  output word_t [1:0] operand_o,
  input  strobe_t     hash_rsp_i,
  input  word_t [1:0] hash_rsp_data_i,
  output sponge_t     sponge_o,
  output logic        sponge_valid_o,
  input  logic        sponge_ready_i
);

  // The pool reads a block's first half after the midstate, and its second half after that. So it
  // can begin on a hash of one block once this word is on its way.
  localparam logic [5:0] EarlyWord = 8;

  typedef enum logic [1:0] {Words, Pad, Zeroes} step_e;

  // ---- The cycle in which a word is announced ----

  step_e step_q;
  tag_t tag_q;
  logic [5:0] position_q;
  logic [11:0] words_q;
  logic [1:0] offset_q;
  logic full_q, closes_q, is_one_block_q, more_q, writes_q;

  wire clear = wipe_i.active;
  wire is_open = !full_q && (sha256_i || sponge_ready_i);
  wire pads = is_open && step_q != Words;
  wire emits = pads || takes_i && bytes_i == 0;
  wire is_last = pads && (sha256_i ? closes_q && position_q == 15 : step_q == Pad);
  wire ends_block = emits && (is_last || position_q == (sha256_i ? 15 : 33));
  wire is_early = is_one_block_q && !precomputing_i;

  assign room_o = is_open && step_q == Words;

  always_ff @(posedge clk_i) begin
    if (takes_i) {tag_q, is_one_block_q} <= {tag_i, is_one_block_i};
    if (takes_i && bytes_i != 0) offset_q <= bytes_i;
    if (takes_i && bytes_i == 0 && !precomputing_i) words_q <= words_q + 1'b1;
    if (takes_i && last_i) step_q <= precomputing_i ? Zeroes : Pad;
    if (pads) step_q <= Zeroes;
    if (pads && position_q == 13) closes_q <= 1'b1;
    if (emits) position_q <= ends_block ? '0 : position_q + 1'b1;

    if (sha256_i && emits && position_q == (is_early ? EarlyWord : 15)) begin
      {hash_req_valid_o, more_q} <= {1'b1, !is_early && !is_last};
    end
    if (sha256_i ? hash_req_ready_i : !writes_q) {full_q, hash_req_valid_o} <= '0;
    if (ends_block) full_q <= 1'b1;
    if (is_last || clear) {step_q, words_q, offset_q, closes_q} <= '0;
    if (clear) {position_q, full_q, hash_req_valid_o, more_q, tag_q, is_one_block_q} <= '0;
  end

  // ---- The cycle in which it comes ----

  word_t padding_q, shifted;
  logic [23:0] carry_q;
  logic [3:0] written_q;
  logic [1:0] shift_q;
  logic comes_q, is_padding_q, is_last_q;

  wire resumes = resumes_i && !precomputing_i;
  wire [11:0] length = words_q + (resumes ? 12'd16 : '0);
  wire word_t word = is_padding_q ? padding_q : word_i;

  always_ff @(posedge clk_i) begin
    {comes_q, writes_q, written_q} <= {takes_i, emits, position_q[3:0]};
    {is_padding_q, is_last_q}      <= {step_q != Words, is_last};
    shift_q   <= step_q == Zeroes ? '0 : offset_q;
    padding_q <= step_q == Pad ? {sha256_i ? 8'h80 : 8'h1F, 24'd0}
               : is_last ? 32'({length, offset_q, 3'd0}) : '0;
    if (comes_q) carry_q <= word[23:0];
    if (clear) {comes_q, writes_q, carry_q, padding_q} <= '0;
    if (clear) is_padding_q <= 1'b1;
  end

  assign shifted = !shift_q[1] ? word
                 : shift_q[0] ? {carry_q, word[31:24]} : {carry_q[15:0], word[31:16]};

  assign sponge_o       = '{tag: tag_q, longer: 1'b0, word: shifted, last: is_last_q};
  assign sponge_valid_o = writes_q && !sha256_i;

  always_comb begin
    hash_req_o = '{op: HashBlock, midstate: resumes, more: more_q, tag: tag_q, default: '0};
    hash_req_o.tag.precomputing = precomputing_i;
  end

  word_t [1:0] half, midstate;

  wlf_values #(.Count(2), .WriteLanes(1), .ReadLanes(2)) u_block (
    .clk_i, .wipe_i, .write_i(writes_q), .write_at_i({5'(written_q[3]), ~written_q[2:0]}),
    .data_i(shifted), .read_at_i({5'(hash_read_i.operand == OperandRight), hash_read_i.beat}),
    .data_o(half)
  );
  wlf_values u_midstate (
    .clk_i, .wipe_i, .write_i(precomputing_i && hash_rsp_i.valid),
    .write_at_i({5'd0, hash_rsp_i.beat}), .data_i(hash_rsp_data_i),
    .read_at_i({5'd0, hash_read_i.beat}), .data_o(midstate)
  );

  wire unused_last = hash_rsp_i.last;
  wire reads_midstate = Midstates && hash_read_i.operand == OperandKey;

  assign operand_o = !Sha256s ? '0 : reads_midstate ? midstate : half;

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear) begin
    if (sponge_valid_o) the_sponge_has_room: assert (sponge_ready_i);
    if (hash_req_ready_i && hash_req_valid_o) the_block_was_whole: assert (full_q && !writes_q);
  end
`endif

endmodule
