// The tree level. It runs whole operations by giving commands to the levels below, as a driver
// would.
module wlf_tree import wlf_pkg::*, wlf_scheme_pkg::*, wlf_tree_pkg::*, wlf_codes_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config
) (
  input  logic          clk_i,
  input  wipe_t         wipe_i,
  input  sweep_t        sweep_i,
  input  set_t          set_i,
  input  operation_t    operation_i,
  input  logic          start_i,
  output logic          busy_o,
  output logic          done_o,
  output logic          listens_o,
  output logic          wants_value_o,
  input  logic          given_i,         // RIGHT has that value
  output logic          compares_o,      // a word of the buffer should be the result's
  output word_t         compared_o,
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

  input  base_adrs_t    base_adrs_i,
  output base_adrs_t    base_adrs_o,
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

  localparam int unsigned BufferWords = buffer_words(Config);

  wire clear = wipe_i.active;

  drive_t own, delegated, drive;
  access_t mover_access, window_access, access;
  word_t word, stored, padded, verdict;
  leaf_t leaf_q, leaf_d;
  logic [5:0] faults;
  logic [3:0] block_position;
  logic [2:0] position;
  logic moved, ack, word_valid, message_ready, writes_block, has_result_q, has_digit;
  logic randomises, offers_prf, offers_block, hashed, message_valid;
  logic delegates, is_delegated, has_delegated, has_index, appends, ends_appendix, counter;

  wire sha256 = Config.sha256 && (!Config.shake || operation_i.hash == Sha256);
  wire ends_message = listens_o && window_i.port == PortEnd;
  wire ends = ends_message || ends_appendix;
  wire move_t move = drive.move;

  // ---- The state machines. One of them drives the rest ----

  wlf_operation #(.Config(Config)) u_operation (
    .clk_i, .clear_i(clear), .set_i, .operation_i, .start_i, .busy_o, .done_o,
    .drive_o(own), .moved_i(moved), .randomises_o(randomises), .offer_o(offers_prf),
    .captured_i, .finished_i, .has_result_i(has_result_q), .listens_o,
    .ended_i(message_valid && ends_message && message_ready), .hashed_i(hashed && !is_delegated),
    .message_lost_i, .leaf_i(leaf_q), .treehash_i, .delegates_o(delegates),
    .delegated_i(has_delegated), .fault_o(faults[0])
  );

  if (Config.slh_dsa) begin : g_hypertree
    base_adrs_t located;

    wlf_hypertree #(.Signs(Config.sign), .Checks(has_check(Config))) u_hypertree (
      .clk_i, .wipe_i, .set_i, .sha256_i(sha256), .signs_i(operation_i.job == WotsSign),
      .start_i(delegates), .busy_o(is_delegated), .done_o(has_delegated),
      .drive_o(delegated), .base_adrs_o(located), .has_index_o(has_index), .treehash_i,
      .has_result_i(has_result_q), .moved_i(moved),
      .moved_word_i({word_valid, 1'b0, position, word}),
      .appends_o(appends), .ends_o(ends_appendix), .counter_o(counter), .appended_i(message_ready),
      .hashed_i(hashed), .fault_o(faults[5])
    );

    assign base_adrs_o = is_delegated ? located : base_adrs_i;
  end else begin : g_no_hypertree
    wire unused_delegates = delegates;
    assign {is_delegated, has_delegated, delegated, has_index, faults[5]} = '0;
    assign {appends, ends_appendix, counter} = '0;
    assign base_adrs_o = base_adrs_i;
  end

  assign drive = is_delegated ? delegated : own;

  always_ff @(posedge clk_i) begin
    has_result_q <= drive.holds && !drive.releases && (has_result_q || finished_i);
  end

  // ---- What they drive ----

  wlf_mover u_mover (
    .clk_i, .clear_i(clear), .move_i(move), .done_o(moved), .position_o(position), .result_i,
    .access_o(mover_access), .ack_i(ack), .data_i(stored),
    .word_o(word), .word_valid_o(word_valid),
    .word_ready_i(move.sink != ToMessage || message_ready), .fault_o(faults[1])
  );

  // Words from the bus and from the mover share one path from here on.
  wire open = (!busy_o || listens_o) && !clear;
  wire word_t incoming = open ? window_i.data : appends ? 32'(counter) : word;

  wlf_message u_message (
    .clk_i, .clear_i(!drive.hashes), .sha256_i(sha256),
    .word_i(incoming), .last_i(ends), .bytes_i(appends ? '0 : window_i.data[1:0]),
    .word_valid_i(message_valid || appends || word_valid && move.sink == ToMessage),
    .word_ready_o(message_ready), .hashed_o(hashed), .padded_o(padded), .position_o(block_position),
    .write_o(writes_block), .more_o(command_kind_o.more), .offer_o(offers_block), .captured_i,
    .finished_i, .sponge_valid_o, .sponge_ready_i, .fault_o(faults[2])
  );

  wlf_digits #(.LogW(Config.lms ? 8 : Config.log_w)) u_digits (
    .clk_i, .wipe_i, .set_i, .restart_i(drive.restarts),
    .write_i(word_valid && move.sink == ToDigits), .position_i(position), .word_i(word),
    .digit_o(treehash_o.digit), .digit_valid_o(has_digit), .digit_ready_i(treehash_i.digit_ready)
  );

  wire is_long = set_i.slh_dsa && set_i.hypertree.is_long && !operation_i.digest;

  assign position_o = position;
  assign sponge_o   = '{tag: '0, longer: is_long, word: padded, last: ends};
  assign operand_o  = '{
    valid:    writes_block || word_valid && move.sink == ToOperand,
    position: drive.hashes ? block_position : {1'b1, position},
    word:     padded
  };

  assign wants_value_o          = drive.awaits && treehash_i.fetch_valid;
  assign treehash_o.plan        = drive.plan;
  assign treehash_o.start       = drive.start;
  assign treehash_o.fetched     = drive.fetched || wants_value_o && given_i;
  assign treehash_o.digit_valid = drive.plan.fors ? has_index : has_digit;

  assign command_kind_o.randomises = randomises;
  assign command_kind_o.offer      = offers_prf || offers_block;
  assign command_kind_o.treehash   = drive.holds;
  assign command_kind_o.releases   = drive.releases;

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

  // A signature's check compares in the same way, but never gives a verdict.
  wire is_check = has_check(Config) && operation_i.job == WotsSign;
  wire compares = word_valid && move.sink == ToVerdict;

  assign {compares_o, compared_o} = {compares && is_check, word};

  wlf_verdict u_verdict (
    .clk_i, .disturbances_i, .height_i(operation_i.height), .word_i(word), .position_i(position),
    .is_index_i(loads_index), .is_root_i(compares && !is_check), .result_i,
    .is_padding_i(set_i.laid_out && position > set_i.last_word), .verdict_o(verdict)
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
