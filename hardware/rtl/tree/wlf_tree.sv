// The tree level: whole operations, on the ladder below it, as the driver would run them.
module wlf_tree import wlf_pkg::*, wlf_tree_pkg::*, wlf_codes_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic [10:0] sweep_i,
  input  operation_t  order_i,
  input  logic        start_i,
  output logic        busy_o,
  output logic        done_o,
  output logic        listens_o,
  output word_t       verdict_o,
  input  upsets_t     upsets_i,
  input  logic        message_lost_i,
  input  logic        root_locked_i,
  output logic        fault_o,

  input  window_req_t window_i,
  output window_rsp_t window_o,
  output cause_e      window_refusal_o,
  output nodes_req_t  nodes_o,
  input  nodes_rsp_t  nodes_i,

  output operand_t    operand_o,
  output errand_t     errand_o,
  input  logic        captured_i,
  input  logic        finished_i,
  output logic [2:0]  position_o,
  input  word_t       result_i,        // that word of it, while it is busy and does not listen
  output sponge_t     sponge_o,
  output logic        sponge_valid_o,
  input  logic        sponge_ready_i,
  output leaf_req_t   walk_o,
  input  leaf_rsp_t   walk_i
);

  localparam int unsigned BufferWords = buffer_words(Config.log_w);
  localparam int unsigned NodeWords = Config.keygen || Config.sign ? 16 << Config.height : 0;

  move_t move;
  access_t mover_access, window_access, access;
  word_t word, stored, padded, verdict;
  leaf_t leaf_q, leaf_d;
  logic [3:0] block_position, faults;
  logic [2:0] position;
  logic moved, ack, word_valid, message_ready, writes_block, first_block;
  logic randomises, offers_prf, offers_block, hashes, hashed, says;

  wire ends = listens_o && window_i.port == PortEnd;

  wlf_operation #(.Config(Config)) u_operation (
    .clk_i, .clear_i, .order_i, .start_i, .busy_o, .done_o,
    .move_o(move), .moved_i(moved), .randomises_o(randomises), .offer_o(offers_prf),
    .captured_i, .finished_i, .holds_o(errand_o.walks), .release_o(errand_o.releases),
    .hashes_o(hashes), .listens_o, .ended_i(says && ends && message_ready), .hashed_i(hashed),
    .message_lost_i, .leaf_i(leaf_q), .walk_o(walk_o.start), .walk_i, .fetched_o(walk_o.fetched),
    .fault_o(faults[0])
  );

  wlf_mover u_mover (
    .clk_i, .clear_i, .move_i(move), .done_o(moved), .position_o(position), .result_i,
    .access_o(mover_access), .ack_i(ack), .data_i(stored),
    .word_o(word), .word_valid_o(word_valid),
    .word_ready_i(move.sink != ToMessage || message_ready), .fault_o(faults[1])
  );

  // The bus's words and the mover's take the same way from here on.
  wire open = (!busy_o || listens_o) && !clear_i;
  wire word_t incoming = open ? window_i.data : word;

  wlf_message u_message (
    .clk_i, .clear_i(!hashes),
    .sha256_i(Config.sha256 && (!Config.shake || order_i.hash == Sha256)),
    .word_i(incoming), .last_i(ends), .bytes_i(window_i.data[1:0]),
    .word_valid_i(says || word_valid && move.sink == ToMessage), .word_ready_o(message_ready),
    .hashed_o(hashed), .padded_o(padded), .position_o(block_position), .write_o(writes_block),
    .first_o(first_block), .offer_o(offers_block), .captured_i, .finished_i,
    .sponge_valid_o, .sponge_ready_i, .fault_o(faults[2])
  );

  wlf_digits #(.LogW(Config.log_w)) u_digits (
    .clk_i, .word_i(word), .push_i(word_valid && move.sink == ToDigits || clear_i),
    .digit_o(walk_o.digit), .digit_valid_o(walk_o.digit_valid), .digit_ready_i(walk_i.digit_ready)
  );

  assign position_o = position;
  assign sponge_o  = '{padded, ends};
  assign operand_o = '{
    valid:    writes_block || word_valid && move.sink == ToOperand,
    position: hashes ? block_position : {1'b1, position},
    word:     padded
  };

  assign errand_o.randomises = randomises;
  assign errand_o.continues  = !first_block;
  assign errand_o.offer      = offers_prf || offers_block;
  assign walk_o.plan         = '{order_i.job, order_i.isochronous, order_i.height, leaf_q};
  assign fault_o             = faults != 0;

  // ---- The leaf, which is the index and so has a parity bit, and the verdict ----

  wire loads_index = word_valid && move.sink == ToLeaf;

  always_comb begin
    leaf_d = leaf_q;
    if (!busy_o) leaf_d = start_i ? order_i.leaf : '0;
    if (loads_index) leaf_d = leaf_t'(word);
  end

  wlf_state #(.T(leaf_t), .Checked(Config.sign)) u_index (
    .clk_i, .d_i(leaf_d), .q_o(leaf_q), .fault_o(faults[3])
  );

  wlf_verdict u_verdict (
    .clk_i, .upsets_i, .height_i(order_i.height), .word_i(word), .position_i(position),
    .is_index_i(loads_index), .is_root_i(word_valid && move.sink == ToVerdict), .result_i,
    .verdict_o(verdict)
  );

  assign verdict_o = Config.verify ? verdict : VERDICT_INVALID;

  // ---- The memories, and the bus's window on them ----

  wlf_window #(.BufferWords(BufferWords), .NodeWords(NodeWords)) u_window (
    .clk_i, .clear_i, .open_i(open), .listens_i(listens_o), .root_locked_i,
    .req_i(window_i), .refusal_o(window_refusal_o), .ready_o(window_o.ready),
    .access_o(window_access), .ack_i(ack), .says_o(says), .message_ready_i(message_ready)
  );

  always_comb begin
    access      = open ? window_access : mover_access;
    access.data = incoming;
  end

  wlf_store #(
    .BufferWords(BufferWords), .NodeWords(NodeWords), .External(Config.external_nodes)
  ) u_store (.clk_i, .clear_i, .sweep_i, .access_i(access), .ack_o(ack), .data_o(stored), .*);

  assign window_o.data = stored;

endmodule
