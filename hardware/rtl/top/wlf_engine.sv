// Every design but the mote: the registers, and behind them the levels.
module wlf_engine import wlf_pkg::*, wlf_codes_pkg::*, wlf_top_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config
) (
  input  logic         clk_i,
  input  logic         rst_ni,
  input  logic         scan_enable_i,
  input  bus_req_t     req_i,
  input  logic         req_valid_i,
  output logic         req_ready_o,
  output bus_rsp_t     rsp_o,
  output logic         irq_o,
  output logic         alert_o,
  input  logic         zeroise_i,
  output logic         wiped_o,  // zeroising ends in this cycle
  input  value_t       sideload_i,
  input  logic         sideload_valid_i,
  input  reservation_t sideload_reservation_i,
  input  logic         sideload_raw_i,
  output nodes_req_t   nodes_o,
  input  nodes_rsp_t   nodes_i,
  output streamed_t    stream_o,
  input  logic         stream_ready_i,
  output dma_control_t dma_o,
  input  dma_status_t  dma_i
);

  localparam bit Trees = Config.level >= LevelTree, Streams = Config.level == LevelStream;
  localparam int unsigned Lanes = lanes_of(Config);

  // ---- Zeroising ----

  wipe_t wipe;
  sweep_t sweep;
  logic zeroise, announces, control_fault, levels_fault, tree_fault, check_fault;

  wire wiping = wipe.active;
  wire fault = (control_fault || levels_fault || tree_fault) && !wiping || check_fault;
  wire cause_e alarm = zeroise_i ? CAUSE_TAMPER : fault ? CAUSE_FAULT : CAUSE_NONE;

  wlf_zeroiser #(.Bits(Trees ? $clog2(wlf_tree_pkg::buffer_words(Config)) : 8)) u_zeroiser (
    .clk_i, .rst_ni, .asked_i(zeroise), .alarm_i(alarm != CAUSE_NONE), .active_o(wipe.active),
    .countdown_o(sweep), .ends_o(wiped_o), .done_o(announces)
  );

  assign {wipe.scan, wipe.address} = {scan_enable_i, sweep[7:0]};

  // Software sees many registers, so their clear signal has a flip-flop of its own.
  logic erase_q;
  always_ff @(posedge clk_i) erase_q <= wiping;

  // ---- The registers, the checks on a command, and the levels below the tree ----

  command_t command;
  status_t status;
  cause_e refusal, window_refusal;
  input_t written_input;
  feed_t feed;
  place_t seed_at;
  word_t [Lanes-1:0] seed;
  read_t input_at;
  word_t [Lanes-1:0] input_data;
  operand_t operand;
  window_rsp_t window_rsp;
  written_t written;
  logic [3:0] clear_adrs;
  logic [2:0] position, bus_position;
  logic start, busy, capturing, done, sideloads, sideloaded, offer_open, has_index;
  logic begins, captured, finished, is_operation_q, running, ran, feed_captures, ends;
  window_req_t window;
  command_kind_t command_kind;
  treehash_req_t treehash_req, feed_req;
  nodes_req_t nodes_req;
  nodes_rsp_t stream_nodes;
  sponge_t sponge;
  treehash_rsp_t treehash_rsp;
  disturbances_t disturbances;
  word_t result_word;
  base_adrs_t base_adrs;
  cause_e layer_refusal;
  logic selects, hashes, stops;
  logic offer, reserve, isochronous, sponge_valid, sponge_ready, root_locked, message_lost;

  // A sideloaded seed is bound to a reservation, unless the key manager sets `sideload_raw_i`.
  wire managed = Config.sign && !sideload_raw_i;

  assign status.busy = start || busy || wiping || zeroise;

  wlf_registers #(.Config(Config)) u_registers (
    .clk_i, .rst_ni, .clear_i(wiping), .erase_i(erase_q),
    .req_i, .req_valid_i, .req_ready_o, .rsp_o, .irq_o, .alert_o, .dma_o, .dma_i,
    .command_o(command), .start_o(start), .zeroise_o(zeroise), .stops_o(stops),
    .input_o(written_input),
    .feed_o(feed), .selects_o(selects),
    .status_i(status), .capturing_i(start || capturing || feed_captures),
    .position_o(bus_position), .result_i(result_word),
    .done_i(done || announces), .refusal_i(refusal), .alarm_i(alarm),
    .running_i(running), .clear_adrs_i(clear_adrs),
    .window_o(window), .window_i(window_rsp), .window_refusal_i(window_refusal),
    .root_locked_o(root_locked), .message_lost_o(message_lost), .disturbances_o(disturbances)
  );

  wlf_inputs #(.Lanes(Lanes), .Secrets(has_secrets(Config))) u_inputs (
    .clk_i, .wipe_i(wipe), .bus_i(written_input), .operand_i(operand), .written_o(written),
    .selects_i(selects), .sideload_i, .sideloads_i(sideloads), .sideloaded_o(sideloaded),
    .seed_at_i(seed_at), .seed_o(seed), .read_i(input_at), .data_o(input_data)
  );

  wlf_control #(.Config(Config)) u_control (
    .clk_i, .clear_i(wiping), .command_i(command), .start_i(start),
    .refusal_o(refusal), .busy_o(busy), .capturing_o(capturing), .done_o(done),
    .written_i(written), .offered_i(managed ? offer_open : sideload_valid_i), .managed_i(managed),
    .sideloads_o(sideloads), .sideloaded_i(sideloaded),
    .has_pub_seed_o(status.has_pub_seed), .has_sk_seed_o(status.has_sk_seed),
    .guarded_o(status.guarded), .isochronous_o(isochronous), .reserve_o(reserve),
    .has_index_i(has_index), .layer_refusal_i(layer_refusal), .begin_o(begins), .offer_o(offer),
    .captured_i(is_operation_q || captured), .finished_i(is_operation_q ? ran : ends),
    .fault_o(control_fault)
  );

  wire digests = Config.digest && command.op == OP_HASH_FIRST && command.variant == HASH_MESSAGE;

  always_ff @(posedge clk_i) begin
    is_operation_q <= Trees && (command.op inside {OP_SIGN, OP_VERIFY} || digests)
                   || Trees && !Streams && command.op == OP_KEYGEN;
  end

  // The hash cores and the levels on them hold most of the flip-flops, and rest between commands.
  logic work_clk;

  if (Config.clock_gate) begin : g_clock_gate
    wlf_clock_gate u_clock_gate (
      .clk_i, .enable_i(status.busy || erase_q || Streams && nodes_req.valid),
      .test_enable_i(scan_enable_i), .clk_o(work_clk)
    );
  end else begin : g_free_clock
    assign work_clk = clk_i;
  end

  // During a whole operation, the tree level gives the commands to the levels below it.
  command_t level_command;

  always_comb begin
    level_command = command;
    level_command.base_adrs = base_adrs;
    if (is_operation_q && running) begin
      level_command.variant = FunctionPrf;
      level_command.op = command_kind.treehash ? OP_LEAF
                       : command_kind.randomises ? OP_KEYED_SHORT : OP_HASH_FIRST;
    end
  end

  wire is_fed = Config.level == LevelLeaf || Streams && command.op == OP_LEAF;

  wlf_levels #(.Config(Config)) u_levels (
    .clk_i(work_clk), .wipe_i(wipe), .sweep_i(sweep), .command_i(level_command),
    .seed_at_o(seed_at), .seed_i(seed), .input_at_o(input_at), .input_i(input_data),
    .treehash_i(is_fed ? feed_req : treehash_req), .treehash_o(treehash_rsp),
    .more_i(command_kind.more), .hashes_o(hashes),
    .sponge_i(sponge), .sponge_valid_i(sponge_valid), .sponge_ready_o(sponge_ready),
    .begin_i(begins), .offer_i(is_operation_q ? command_kind.offer : offer),
    .captured_o(captured), .finished_o(finished),
    .release_i(is_operation_q ? command_kind.releases : ends || status.has_chain && feed.takes),
    .position_i(running ? position : bus_position), .result_o(result_word), .fault_o(levels_fault),
    .is_batch_i(is_fed), .nodes_i(nodes_req), .nodes_o(stream_nodes), .stream_o, .stream_ready_i
  );

  // In `stream`, the node memory's port reaches the chains of a signature.
  assign nodes_o = Streams ? '0 : nodes_req;

  // ---- What drives the leaf level: software, or the tree level ----

  if (Config.level == LevelLeaf || Streams) begin : g_feed
    wlf_feed #(.LogW(Config.log_w), .Batches(Streams)) u_feed (
      .clk_i, .busy_i(busy), .variant_i(command.op == OP_LEAF ? command.variant : '0),
      .height_i(command.height), .feed_i(feed),
      .wants_digit_o(status.wants_digit), .has_chain_o(status.has_chain),
      .capturing_o(feed_captures), .treehash_o(feed_req), .treehash_i(is_fed ? treehash_rsp : '0),
      .finished_i(finished), .ends_o(ends)
    );
  end else begin : g_no_feed
    wire unused_feed = ^feed;
    assign {status.wants_digit, status.has_chain, feed_captures, feed_req} = '0;
    assign ends = finished;
  end

  if (Trees) begin : g_tree
    operation_t operation;
    word_t verdict, compared;
    logic operation_fault, index_fault, layer_fault, compares, holds_index, spends_layer;

    wire starts = begins && is_operation_q;
    wire layer = command.op == OP_KEYGEN || command.variant[Layer];
    wire signs = operation.job == WotsSign;
    wire is_managed = managed && command.variant[Sideload];

    // An index of LMS is too wide for the leaf level, and so stays in LEAF.
    wire keeps_leaf = command.set.lms && command.op != OP_KEYGEN;

    always_comb begin
      operation = '{
        job:         GenLeaf,
        digest:      digests,
        layer:       layer,
        with_path:   command.variant == 0,
        isochronous: isochronous,
        hash:        command.hash,
        height:      command.height,
        leaf:        leaf_t'(status.next)
      };
      if (layer || command.set.laid_out) operation.leaf = leaf_t'(command.base_adrs.leaf);
      if (command.op == OP_KEYGEN || keeps_leaf) operation.leaf = '0;
      if (Config.keygen && command.op == OP_KEYGEN) operation.job = BuildTree;
      if (Config.sign && command.op == OP_SIGN) operation.job = WotsSign;
      if (command.op == OP_VERIFY || !has_secrets(Config)) operation.job = RootFromSig;
    end

    wlf_index_guard #(.Config(Config)) u_index_guard (
      .clk_i, .rst_ni, .clear_i(wiping || !Config.sign),
      .load_i(reserve), .managed_i(is_managed),
      .written_i(command.reservation), .offered_i(sideload_reservation_i),
      .offer_i(sideload_valid_i), .offer_open_o(offer_open),
      .spend_i(starts && signs && (layer ? spends_layer : !command.set.slh_dsa)),
      .height_i(command.height),
      .next_o(status.next), .has_index_o(holds_index), .fault_o(index_fault)
    );

    wire gives = written_input.valid && written_input.position == command.set.last_word;

    wlf_tree #(.Config(Config)) u_tree (
      .clk_i, .wipe_i(wipe), .sweep_i(sweep), .set_i(command.set), .operation_i(operation),
      .start_i(starts), .busy_o(running), .done_o(ran), .listens_o(status.listens),
      .wants_value_o(status.wants_value), .given_i(gives),
      .compares_o(compares), .compared_o(compared),
      .verdict_o(verdict), .disturbances_i(disturbances), .message_lost_i(message_lost),
      .root_locked_i(root_locked), .window_i(window), .window_o(window_rsp),
      .window_refusal_o(window_refusal), .fault_o(operation_fault), .nodes_o(nodes_req),
      .nodes_i(Streams ? stream_nodes : nodes_i),
      .base_adrs_i(command.base_adrs), .base_adrs_o(base_adrs),
      .operand_o(operand), .command_kind_o(command_kind), .captured_i(captured),
      .finished_i(finished), .position_o(position), .result_i(result_word),
      .sponge_o(sponge), .sponge_valid_o(sponge_valid), .sponge_ready_i(sponge_ready),
      .treehash_o(treehash_req), .treehash_i(treehash_rsp)
    );

    if (has_check(Config)) begin : g_check
      logic is_first_tree, spends;

      wlf_layer_guard u_layer_guard (
        .clk_i, .clear_i(wiping), .set_i(command.set), .base_adrs_i(command.base_adrs),
        .load_i(reserve), .managed_i(is_managed), .next_i(status.next), .has_index_i(holds_index),
        .is_first_tree_o(is_first_tree), .spends_o(spends), .refusal_o(layer_refusal),
        .fault_o(layer_fault)
      );
      wlf_check #(.CommandBits($bits(command))) u_check (
        .clk_i, .rst_ni, .starts_i(start && signs), .refused_i(refusal != CAUSE_NONE),
        .ends_i(done), .wiping_i(wiping || erase_q), .stops_i(stops || alarm != CAUSE_NONE),
        .command_i(command), .changes_i(starts), .written_i(disturbances.input_changed),
        .listens_i(status.listens),
        .advances_i(hashes || treehash_req.fetched || nodes_req.valid),
        .compares_i(compares), .word_i(compared), .result_i(result_word), .fault_o(check_fault)
      );

      assign {has_index, spends_layer} = {holds_index && is_first_tree, spends && status.guarded};
    end else begin : g_no_check
      wire unused_inputs = ^{compares, compared, hashes, stops};
      assign {has_index, layer_refusal} = {holds_index, CAUSE_GUARDED};
      assign {spends_layer, layer_fault, check_fault} = '0;
    end

    // LEAF is ORed into every address, so a bit that flips there would sign with another leaf.
    wire stray_leaf = Config.sign && running && command.base_adrs.leaf != 0 && !keeps_leaf;

    assign tree_fault      = operation_fault || index_fault || layer_fault || stray_leaf;
    assign clear_adrs      = {{3{starts && !layer}}, starts && !keeps_leaf};
    assign status.verdict  = verdict;
    assign status.progress = Config.keygen ? treehash_rsp.out_node.leaf : '0;
  end else begin : g_no_tree
    wire unused_inputs = ^{sideload_reservation_i, nodes_i, window, treehash_rsp, stream_nodes};
    wire unused_flags = ^{disturbances, isochronous, message_lost, reserve, root_locked,
                          sponge_ready, hashes, stops};
    assign {base_adrs, layer_refusal} = {command.base_adrs, CAUSE_GUARDED};
    assign {status.listens, status.wants_value, status.next, status.progress, status.verdict} = '0;
    assign {has_index, offer_open, window_refusal} = {2'b00, CAUSE_NONE};
    assign {running, ran, tree_fault, check_fault, clear_adrs, window_rsp, nodes_req} = '0;
    assign {operand, command_kind, treehash_req, sponge, sponge_valid, position} = '0;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!wiping) begin
    if (running) an_operation_keeps_it_busy: assert (is_operation_q && busy);
  end
`endif

endmodule
