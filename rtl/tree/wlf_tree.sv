// The tree level: whole operations, on the ladder below it, as the driver would run them.
module wlf_tree import wlf_pkg::*, wlf_tree_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic [10:0] sweep_i,
  input  operation_t      order_i,
  input  logic        start_i,
  output logic        busy_o,
  output logic        done_o,
  output logic        listens_o,
  output word_t       verdict_o,
  output logic        fault_o,

  input  window_req_t window_i,
  output window_rsp_t window_o,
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

  localparam bit HasNodes = Config.keygen || Config.sign;

  move_t move;
  access_t mover_access, access;
  word_t word, stored, padded, expected_q;
  leaf_t leaf_q;
  logic [3:0] block_position;
  logic [2:0] position, faults;
  logic moved, ack, word_valid, message_ready, writes_block, first_block;
  logic randomises, offers_prf, offers_block, hashes, hashed, in_tree_q, matched_q;

  wire says = listens_o && window_i.valid && window_i.port inside {PortMessage, PortEnd};
  wire ends = listens_o && window_i.port == PortEnd;

  wlf_operation #(.Config(Config)) u_operation (
    .clk_i, .clear_i, .order_i, .start_i, .busy_o, .done_o,
    .move_o(move), .moved_i(moved), .randomises_o(randomises), .offer_o(offers_prf),
    .captured_i, .finished_i, .holds_o(errand_o.walks), .release_o(errand_o.releases),
    .hashes_o(hashes), .listens_o, .ended_i(says && ends && message_ready), .hashed_i(hashed),
    .leaf_i(leaf_q), .walk_o(walk_o.start), .walk_i, .fetched_o(walk_o.fetched),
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

  // ---- The leaf, and the verdict. Each word of the root that matches turns an eighth of it ----

  always_ff @(posedge clk_i) begin
    if (!busy_o) leaf_q <= start_i ? order_i.leaf : '0;
    if (word_valid && move.sink == ToLeaf) begin
      leaf_q    <= leaf_t'(word);
      in_tree_q <= (word & ~32'(leaf_mask(order_i.height))) == 0;
    end
    // The result's word stands from the cycle in which the root's is being read.
    expected_q <= result_i;
    matched_q  <= word_valid && move.sink == ToVerdict && in_tree_q && word == expected_q;
    for (int i = 0; i < 8; i++) begin
      if (matched_q && position == 3'(i + 1)) verdict_o[4*i+:4] <= Valid[4*i+:4];
    end
    if (start_i || clear_i || !Config.verify) {verdict_o, in_tree_q} <= {Invalid, 1'b0};
  end

  // ---- The memories, and the bus's window on them ----

  logic nodes_q;
  node_address_t address_q;

  wire windows = open && window_i.valid && window_i.port == PortData;

  always_comb begin
    access = open ? '{windows, window_i.write, nodes_q, address_q, '0} : mover_access;
    access.data = incoming;
  end

  always_ff @(posedge clk_i) begin
    if (windows && ack) address_q <= address_q + 1'b1;
    if (open && window_i.valid && window_i.write && window_i.port == PortAddress) begin
      {nodes_q, address_q} <= {window_i.data[7], node_address_t'(swap_bytes(window_i.data))};
    end
    if (clear_i) {nodes_q, address_q} <= '0;
  end

  wlf_store #(
    .BufferWords(buffer_words(Config.log_w)),
    .NodeWords(HasNodes && !Config.external_nodes ? 16 << Config.height : 0),
    .External(HasNodes && Config.external_nodes)
  ) u_store (.clk_i, .clear_i, .sweep_i, .access_i(access), .ack_o(ack), .data_o(stored), .*);

  assign window_o = '{
    refuses: !open || window_i.port inside {PortMessage, PortEnd} && !listens_o,
    ready:   window_i.port == PortAddress || (window_i.port == PortData ? ack : message_ready),
    data:    stored
  };

endmodule
