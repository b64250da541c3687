// Every design but the mote: the registers, and behind them the levels or the `stream` pipeline.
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

  localparam bit Trees = Config.level == LevelTree;

  // ---- Zeroising. It also follows a reset, so few other registers need one. It takes 256 cycles,
  // or as many as the buffer has words. It ends with DONE only if software asked for it ----

  logic [(Trees ? $clog2(wlf_tree_pkg::buffer_words(Config.log_w)) : 8)-1:0] countdown_q;
  logic wiping_q, announce_q, zeroise, control_fault, levels_fault, tree_fault;
  wire wipe_t wipe = '{active: wiping_q, address: countdown_q[7:0]};
  wire fault = (control_fault || levels_fault || tree_fault) && !wiping_q;
  wire cause_e alarm = zeroise_i ? CAUSE_TAMPER : fault ? CAUSE_FAULT : CAUSE_NONE;
  wire restart = zeroise || alarm != CAUSE_NONE;

  assign wiped_o = wiping_q && countdown_q == 0 && !restart;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {wiping_q, countdown_q} <= '1;
      announce_q <= 1'b0;
    end else if (restart) begin
      {wiping_q, countdown_q} <= '1;
      announce_q <= alarm == CAUSE_NONE;
    end else if (wiped_o) {wiping_q, announce_q} <= '0;
    else if (wiping_q) countdown_q <= countdown_q - 1'b1;
  end

  // Software sees many registers, so their clear signal has a flip-flop of its own.
  logic erase_q;
  always_ff @(posedge clk_i) erase_q <= wiping_q;

  // ---- The registers, the checks on a command, and the levels below the tree ----

  command_t command;
  status_t status;
  cause_e refusal, window_refusal;
  value_t result;
  operand_t operand;
  window_rsp_t window_rsp;
  written_t written;
  logic [3:0] clear_adrs;
  logic [2:0] position;
  logic start, busy, capturing, done, take_sideload, offer_open, has_index;
  logic begins, captured, finished, is_operation_q, running, ran;
  window_req_t window;
  command_kind_t command_kind;
  treehash_req_t treehash_req;
  sponge_t sponge;
  treehash_rsp_t treehash_rsp;
  disturbances_t disturbances;
  word_t result_word;
  logic offer, reserve, isochronous, sponge_valid, sponge_ready, root_locked, message_lost;

  // A sideloaded seed is bound to a reservation, unless the key manager sets `sideload_raw_i`.
  wire managed = Config.sign && !sideload_raw_i;

  assign status.busy = start || busy || wiping_q || zeroise;

  wlf_registers #(.Config(Config)) u_registers (
    .clk_i, .rst_ni, .clear_i(wiping_q), .erase_i(erase_q),
    .req_i, .req_valid_i, .req_ready_o, .rsp_o, .irq_o, .alert_o, .dma_o, .dma_i,
    .command_o(command), .start_o(start), .zeroise_o(zeroise), .written_o(written),
    .sideload_i, .take_sideload_i(take_sideload),
    .status_i(status), .capturing_i(start || capturing), .result_i(result),
    .done_i(done || wiped_o && announce_q), .refusal_i(refusal), .alarm_i(alarm),
    .running_i(running), .clear_adrs_i(clear_adrs), .operand_i(operand),
    .position_i(position), .result_o(result_word),
    .window_o(window), .window_i(window_rsp), .window_refusal_i(window_refusal),
    .root_locked_o(root_locked), .message_lost_o(message_lost), .disturbances_o(disturbances)
  );

  wlf_control #(.Config(Config)) u_control (
    .clk_i, .clear_i(wiping_q), .command_i(command), .start_i(start),
    .refusal_o(refusal), .busy_o(busy), .capturing_o(capturing), .done_o(done),
    .written_i(written), .offered_i(managed ? offer_open : sideload_valid_i), .managed_i(managed),
    .take_sideload_o(take_sideload),
    .has_pub_seed_o(status.has_pub_seed), .has_sk_seed_o(status.has_sk_seed),
    .guarded_o(status.guarded), .isochronous_o(isochronous), .reserve_o(reserve),
    .has_index_i(has_index), .begin_o(begins), .offer_o(offer),
    .captured_i(is_operation_q || captured), .finished_i(is_operation_q ? ran : finished),
    .fault_o(control_fault)
  );

  wire digests = Config.digest && command.op == OP_HASH_FIRST && command.variant == HASH_MESSAGE;

  always_ff @(posedge clk_i) begin
    is_operation_q <= Trees && (command.op inside {OP_KEYGEN, OP_SIGN, OP_VERIFY} || digests);
  end

  // The hash cores and the levels on them hold most of the flip-flops, and rest between commands.
  logic work_clk;

  if (Config.clock_gate) begin : g_clock_gate
    wlf_clock_gate u_clock_gate (
      .clk_i, .enable_i(status.busy || erase_q), .test_enable_i(scan_enable_i), .clk_o(work_clk)
    );
  end else begin : g_free_clock
    wire unused_scan_enable = scan_enable_i;
    assign work_clk = clk_i;
  end

  if (Config.level == LevelStream) begin : g_stream
    logic streamed, loaded_q, node_valid;
    wire unused_requests = ^{offer, command_kind, treehash_req, sponge, sponge_valid};

    wlf_stream #(.Pipelines(Config.cores), .LogW(Config.log_w)) u_stream (
      .clk_i(work_clk), .wipe_i(wipe), .pub_seed_i(command.pub_seed), .sk_seed_i(command.sk_seed),
      .base_adrs_i(command.base_adrs), .height_i(command.height),
      .start_i(begins && command.op == OP_KEYGEN), .done_o(streamed),
      .tvalid_o(node_valid), .tready_i(stream_ready_i), .tdata_o(stream_o.data),
      .tuser_o(stream_o.user), .tlast_o(stream_o.last)
    );

    always_ff @(posedge clk_i) loaded_q <= command.op == OP_LOAD_SEEDS;

    assign stream_o.valid       = node_valid && !wiping_q;  // low in a reset, even with no clock
    assign {captured, finished} = {1'b1, loaded_q || streamed};
    assign {result, treehash_rsp, sponge_ready, levels_fault} = '0;
  end else begin : g_levels
    command_t level_command;
    wire unused_stream_ready = stream_ready_i;

    // During a whole operation, the tree level gives the commands to the levels below it.
    always_comb begin
      level_command = command;
      if (is_operation_q && running) begin
        level_command.variant = FunctionPrf;
        level_command.op = command_kind.treehash ? OP_LEAF
                         : command_kind.randomises ? OP_KEYED_SHORT
                         : command_kind.continues ? OP_HASH_NEXT : OP_HASH_FIRST;
      end
    end

    wlf_levels #(.Config(Config)) u_levels (
      .clk_i(work_clk), .wipe_i(wipe), .erase_i(erase_q), .command_i(level_command),
      .treehash_i(treehash_req), .treehash_o(treehash_rsp),
      .sponge_i(sponge), .sponge_valid_i(sponge_valid), .sponge_ready_o(sponge_ready),
      .begin_i(begins), .offer_i(is_operation_q ? command_kind.offer : offer),
      .captured_o(captured), .finished_o(finished),
      .release_i(is_operation_q ? command_kind.releases : finished), .result_o(result),
      .fault_o(levels_fault)
    );

    assign stream_o = '0;
  end

  // ---- The tree level ----

  if (Trees) begin : g_tree
    operation_t operation;
    word_t verdict;
    logic operation_fault, index_fault;

    wire starts = begins && is_operation_q;
    wire layer = command.op == OP_KEYGEN || command.variant[Layer];

    always_comb begin
      operation = '{
        job:         GenLeaf,
        digest:      digests,
        layer:       layer,
        with_path:   command.variant == 0,
        isochronous: isochronous,
        hash:        command.hash,
        height:      command.height,
        leaf:        layer ? leaf_t'(command.base_adrs.leaf) : leaf_t'(status.next)
      };
      if (command.op == OP_KEYGEN) operation.leaf = '0;
      if (Config.keygen && command.op == OP_KEYGEN) operation.job = BuildTree;
      if (Config.sign && command.op == OP_SIGN) operation.job = WotsSign;
      if (command.op == OP_VERIFY || !has_secrets(Config)) operation.job = RootFromSig;
    end

    wlf_index_guard u_index_guard (
      .clk_i, .rst_ni, .clear_i(wiping_q || !Config.sign),
      .load_i(reserve), .managed_i(managed && command.variant[Sideload]),
      .written_i(command.reservation), .offered_i(sideload_reservation_i),
      .offer_i(sideload_valid_i), .offer_open_o(offer_open),
      .spend_i(starts && operation.job == WotsSign && !layer), .height_i(command.height),
      .next_o(status.next), .has_index_o(has_index), .fault_o(index_fault)
    );

    wlf_tree #(.Config(Config)) u_tree (
      .clk_i, .clear_i(wiping_q), .sweep_i(11'(countdown_q)), .operation_i(operation),
      .start_i(starts), .busy_o(running), .done_o(ran), .listens_o(status.listens),
      .verdict_o(verdict), .disturbances_i(disturbances), .message_lost_i(message_lost),
      .root_locked_i(root_locked), .window_i(window), .window_o(window_rsp),
      .window_refusal_o(window_refusal), .fault_o(operation_fault), .nodes_o, .nodes_i,
      .operand_o(operand), .command_kind_o(command_kind), .captured_i(captured),
      .finished_i(finished), .position_o(position), .result_i(result_word),
      .sponge_o(sponge), .sponge_valid_o(sponge_valid), .sponge_ready_i(sponge_ready),
      .treehash_o(treehash_req), .treehash_i(treehash_rsp)
    );

    // LEAF is ORed into every address, so a bit that flips there would sign with another leaf.
    wire stray_leaf = Config.sign && running && command.base_adrs.leaf != 0;

    assign tree_fault      = operation_fault || index_fault || stray_leaf;
    assign clear_adrs      = {{3{starts && !layer}}, starts};
    assign status.verdict  = verdict;
    assign status.progress = Config.keygen ? treehash_rsp.out_node.leaf : '0;
  end else begin : g_no_tree
    wire unused_inputs = ^{sideload_reservation_i, nodes_i, window, treehash_rsp, result_word};
    wire unused_flags = ^{disturbances, isochronous, message_lost, reserve, root_locked,
                          sponge_ready};
    assign {status.listens, status.next, status.progress, status.verdict} = '0;
    assign {has_index, offer_open, window_refusal} = {2'b00, CAUSE_NONE};
    assign {running, ran, tree_fault, clear_adrs, window_rsp, nodes_o} = '0;
    assign {operand, command_kind, treehash_req, sponge, sponge_valid, position} = '0;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!wiping_q) begin
    if (running) an_operation_keeps_it_busy: assert (is_operation_q && busy);
  end
`endif

endmodule
