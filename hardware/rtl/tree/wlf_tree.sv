// The tree level. It runs whole operations by giving commands to the levels below, as a driver
// would.
module wlf_tree import wlf_pkg::*, wlf_tree_pkg::*, wlf_codes_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config
) (
  input  logic          clk_i,
  input  wipe_t         wipe_i,
  input  logic [10:0]   sweep_i,
  input  operation_t    operation_i,
  input  logic          start_i,
  output logic          busy_o,
  output logic          done_o,
  output logic          listens_o,
  output word_t         verdict_o,
  input  disturbances_t disturbances_i,
  input  logic          message_lost_i,
  input  logic          root_locked_i,
  output logic          fault_o,

  input  window_req_t   window_i,
  output window_rsp_t   window_o,
  output cause_e        window_refusal_o,
  output nodes_req_t    nodes_o,
  input  nodes_rsp_t    nodes_i,

  output operand_t      operand_o,
  output command_kind_t command_kind_o,
  input  logic          captured_i,
  input  logic          finished_i,
  output logic [2:0]    position_o,
  input  word_t         result_i,        // that word of the result, unless idle or listening
  output sponge_t       sponge_o,
  output logic          sponge_valid_o,
  input  logic          sponge_ready_i,
  output treehash_req_t treehash_o,
  input  treehash_rsp_t treehash_i
);

  localparam int unsigned BufferWords = buffer_words(Config.log_w);

  wire clear = wipe_i.active;

  move_t move;
  access_t mover_access, window_access, access;
  word_t word, stored, padded, verdict;
  leaf_t leaf_q, leaf_d;
  logic [4:0] faults;
  logic [3:0] block_position;
  logic [2:0] position;
  logic moved, ack, word_valid, message_ready, writes_block;
  logic randomises, offers_prf, offers_block, hashes, hashed, message_valid;

  wire ends = listens_o && window_i.port == PortEnd;

  wlf_operation #(.Config(Config)) u_operation (
    .clk_i, .clear_i(clear), .operation_i, .start_i, .busy_o, .done_o,
    .move_o(move), .moved_i(moved), .randomises_o(randomises), .offer_o(offers_prf),
    .captured_i, .finished_i, .holds_o(command_kind_o.treehash),
    .release_o(command_kind_o.releases), .hashes_o(hashes), .listens_o,
    .ended_i(message_valid && ends && message_ready), .hashed_i(hashed), .message_lost_i,
    .leaf_i(leaf_q), .plan_o(treehash_o.plan), .start_o(treehash_o.start), .treehash_i,
    .fetched_o(treehash_o.fetched), .fault_o(faults[0])
  );

  wlf_mover u_mover (
    .clk_i, .clear_i(clear), .move_i(move), .done_o(moved), .position_o(position), .result_i,
    .access_o(mover_access), .ack_i(ack), .data_i(stored),
    .word_o(word), .word_valid_o(word_valid),
    .word_ready_i(move.sink != ToMessage || message_ready), .fault_o(faults[1])
  );

  // Words from the bus and from the mover share one path from here on.
  wire open = (!busy_o || listens_o) && !clear;
  wire word_t incoming = open ? window_i.data : word;

  wlf_message u_message (
    .clk_i, .clear_i(!hashes),
    .sha256_i(Config.sha256 && (!Config.shake || operation_i.hash == Sha256)),
    .word_i(incoming), .last_i(ends), .bytes_i(window_i.data[1:0]),
    .word_valid_i(message_valid || word_valid && move.sink == ToMessage),
    .word_ready_o(message_ready), .hashed_o(hashed), .padded_o(padded), .position_o(block_position),
    .write_o(writes_block), .more_o(command_kind_o.more), .offer_o(offers_block), .captured_i,
    .finished_i, .sponge_valid_o, .sponge_ready_i, .fault_o(faults[2])
  );

  wlf_digits #(.LogW(Config.log_w)) u_digits (
    .clk_i, .wipe_i, .write_i(word_valid && move.sink == ToDigits), .position_i(position),
    .word_i(word),
    .digit_o(treehash_o.digit), .digit_valid_o(treehash_o.digit_valid),
    .digit_ready_i(treehash_i.digit_ready)
  );

  assign position_o = position;
  assign sponge_o  = '{padded, ends};
  assign operand_o = '{
    valid:    writes_block || word_valid && move.sink == ToOperand,
    position: hashes ? block_position : {1'b1, position},
    word:     padded
  };

  assign command_kind_o.randomises = randomises;
  assign command_kind_o.offer      = offers_prf || offers_block;

  assign fault_o = faults != 0;

  // ---- The signature's index, which has a parity bit, and the verdict ----

  wire loads_index = word_valid && move.sink == ToLeaf;

  always_comb begin
    leaf_d = leaf_q;
    if (!busy_o) leaf_d = start_i ? operation_i.leaf : '0;
    if (loads_index) leaf_d = leaf_t'(word);
  end

  wlf_state #(.T(leaf_t), .Checked(Config.sign)) u_index (
    .clk_i, .d_i(leaf_d), .q_o(leaf_q), .fault_o(faults[3])
  );

  wlf_verdict u_verdict (
    .clk_i, .disturbances_i, .height_i(operation_i.height), .word_i(word), .position_i(position),
    .is_index_i(loads_index), .is_root_i(word_valid && move.sink == ToVerdict), .result_i,
    .verdict_o(verdict)
  );

  assign verdict_o = Config.verify ? verdict : VERDICT_INVALID;

  // ---- The memories, and the bus's window on them ----

  wlf_window #(.BufferWords(BufferWords), .NodeWords(node_words(Config))) u_window (
    .clk_i, .clear_i(clear), .open_i(open), .listens_i(listens_o), .root_locked_i,
    .req_i(window_i), .refusal_o(window_refusal_o), .ready_o(window_o.ready),
    .access_o(window_access), .ack_i(ack), .message_valid_o(message_valid),
    .message_ready_i(message_ready)
  );

  always_comb begin
    access      = open ? window_access : mover_access;
    access.data = incoming;
  end

  wlf_store #(.Config(Config)) u_store (
    .clear_i(clear), .access_i(access), .ack_o(ack), .data_o(stored), .fault_o(faults[4]), .*
  );

  assign window_o.data = stored;

endmodule
