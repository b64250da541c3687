// Every design but the mote: the registers, and behind them the ladder or the stream.
module wlf_engine import wlf_pkg::*, wlf_codes_pkg::*, wlf_top_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config
) (
  input  logic         clk_i,
  input  logic         rst_ni,
  input  bus_req_t     req_i,
  input  logic         req_valid_i,
  output logic         req_ready_o,
  output bus_rsp_t     rsp_o,
  output logic         irq_o,
  output logic         alert_o,
  input  logic         zeroise_i,
  input  value_t       sideload_i,
  input  logic         sideload_valid_i,
  output nodes_req_t   nodes_o,
  /* verilator lint_off UNUSEDSIGNAL */
  input  reservation_t sideload_reservation_i,
  input  logic         sideload_raw_i,
  input  nodes_rsp_t   nodes_i,
  input  logic         stream_ready_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output streamed_t    stream_o
);

  localparam bit Trees = Config.level == LevelTree;

  // ---- Zeroising follows a reset too, which is why little else has one. It takes 256 cycles, or
  // as many as it takes to sweep the buffer. Only one that software asked for ends with DONE ----

  logic [(Trees ? $clog2(wlf_tree_pkg::buffer_words(Config.log_w)) : 8)-1:0] countdown_q;
  logic wiping_q, announce_q, zeroise, control_fault, levels_fault, tree_fault;
  wire wipe_t wipe = '{active: wiping_q, address: countdown_q[4:0]};
  wire fault = (control_fault || levels_fault || tree_fault) && !wiping_q;
  wire cause_e alarm = zeroise_i ? CAUSE_TAMPER : fault ? CAUSE_FAULT : CAUSE_NONE;
  wire restart = zeroise || alarm != CAUSE_NONE;
  wire wiped = wiping_q && countdown_q == 0 && !restart;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {wiping_q, countdown_q} <= '1;
      announce_q <= 1'b0;
    end else if (restart) begin
      {wiping_q, countdown_q} <= '1;
      announce_q <= alarm == CAUSE_NONE;
    end else if (wiped) {wiping_q, announce_q} <= '0;
    else if (wiping_q) countdown_q <= countdown_q - 1'b1;
  end

  // The registers that software sees are many, so their clear has a driver of its own.
  logic erase_q;
  always_ff @(posedge clk_i) erase_q <= wiping_q;

  // ---- The registers, the checks on a command, and the ladder ----

  command_t command;
  status_t status;
  cause_e refusal, window_refusal;
  value_t result;
  operand_t operand;
  window_rsp_t window_rsp;
  written_t written;
  logic [3:0] clear_place;
  logic [2:0] position;
  logic start, busy, capturing, done, take_sideload, offer_open, has_index;
  logic begins, captured, finished, whole_q, running, ran;
  /* verilator lint_off UNUSEDSIGNAL */
  window_req_t window;  // not every design reads these
  errand_t errand;
  leaf_req_t walk;
  sponge_t sponge;
  leaf_rsp_t walked;
  upsets_t upsets;
  word_t result_word;
  logic offer, reserve, isochronous, sponge_valid, sponge_ready, root_locked, message_lost;
  /* verilator lint_on UNUSEDSIGNAL */

  // A design that signs guards a sideloaded seed, unless the key manager itself lets it go raw.
  wire managed = Config.sign && !sideload_raw_i;

  assign status.busy = start || busy || wiping_q || zeroise;

  wlf_registers #(.Config(Config)) u_registers (
    .clk_i, .rst_ni, .clear_i(wiping_q), .erase_i(erase_q),
    .req_i, .req_valid_i, .req_ready_o, .rsp_o, .irq_o, .alert_o,
    .command_o(command), .start_o(start), .zeroise_o(zeroise), .written_o(written),
    .sideload_i, .take_sideload_i(take_sideload),
    .status_i(status), .capturing_i(start || capturing), .result_i(result),
    .done_i(done || wiped && announce_q), .refusal_i(refusal), .alarm_i(alarm),
    .running_i(running), .clear_place_i(clear_place), .operand_i(operand),
    .position_i(position), .result_o(result_word),
    .window_o(window), .window_i(window_rsp), .window_refusal_i(window_refusal),
    .root_locked_o(root_locked), .message_lost_o(message_lost), .upsets_o(upsets)
  );

  wlf_control #(.Config(Config)) u_control (
    .clk_i, .clear_i(wiping_q), .command_i(command), .start_i(start),
    .refusal_o(refusal), .busy_o(busy), .capturing_o(capturing), .done_o(done),
    .written_i(written), .offered_i(managed ? offer_open : sideload_valid_i), .managed_i(managed),
    .take_sideload_o(take_sideload),
    .has_pub_seed_o(status.has_pub_seed), .has_sk_seed_o(status.has_sk_seed),
    .guarded_o(status.guarded), .isochronous_o(isochronous), .reserve_o(reserve),
    .has_index_i(has_index), .begin_o(begins), .offer_o(offer),
    .captured_i(whole_q || captured), .finished_i(whole_q ? ran : finished), .fault_o(control_fault)
  );

  always_ff @(posedge clk_i) begin
    whole_q <= Trees && command.op inside {OP_KEYGEN, OP_SIGN, OP_VERIFY};
  end

  if (Config.level == LevelStream) begin : g_stream
    logic streamed, loaded_q, node_valid;

    wlf_stream #(.Pipelines(Config.cores), .LogW(Config.log_w)) u_stream (
      .clk_i, .wipe_i(wipe), .pub_seed_i(command.pub_seed), .sk_seed_i(command.sk_seed),
      .place_i(command.place), .height_i(command.height),
      .start_i(begins && command.op == OP_KEYGEN), .done_o(streamed),
      .tvalid_o(node_valid), .tready_i(stream_ready_i), .tdata_o(stream_o.data),
      .tuser_o(stream_o.user), .tlast_o(stream_o.last)
    );

    always_ff @(posedge clk_i) loaded_q <= command.op == OP_LOAD_SEEDS;

    assign stream_o.valid       = node_valid && !wiping_q;  // low in a reset, even with no clock
    assign {captured, finished} = {1'b1, loaded_q || streamed};
    assign {result, walked, sponge_ready, levels_fault} = '0;
  end else begin : g_ladder
    command_t rung_command;

    // During a whole operation the tree level gives the ladder its commands.
    always_comb begin
      rung_command = command;
      if (whole_q && running) begin
        rung_command.variant = FunctionPrf;
        rung_command.op = errand.walks ? OP_LEAF : errand.randomises ? OP_KEYED_SHORT
                        : errand.continues ? OP_HASH_NEXT : OP_HASH_FIRST;
      end
    end

    wlf_levels #(.Config(Config)) u_levels (
      .clk_i, .wipe_i(wipe), .erase_i(erase_q), .command_i(rung_command),
      .walk_i(walk), .walk_o(walked),
      .sponge_i(sponge), .sponge_valid_i(sponge_valid), .sponge_ready_o(sponge_ready),
      .begin_i(begins), .offer_i(whole_q ? errand.offer : offer), .captured_o(captured),
      .finished_o(finished), .release_i(whole_q ? errand.releases : finished), .result_o(result),
      .fault_o(levels_fault)
    );

    assign stream_o = '0;
  end

  // ---- The tree level ----

  if (Trees) begin : g_tree
    operation_t order;
    word_t verdict;
    logic operation_fault, guard_fault;

    wire starts = begins && whole_q;
    wire layer = command.op == OP_KEYGEN || command.variant[Layer];

    always_comb begin
      order = '{
        job:         WalkLeaf,
        layer:       layer,
        with_path:   command.variant == 0,
        isochronous: isochronous,
        hash:        command.hash,
        height:      command.height,
        leaf:        layer ? leaf_t'(command.place.leaf) : leaf_t'(status.next)
      };
      if (command.op == OP_KEYGEN) order.leaf = '0;
      if (Config.keygen && command.op == OP_KEYGEN) order.job = WalkBuild;
      if (Config.sign && command.op == OP_SIGN) order.job = WalkSign;
      if (command.op == OP_VERIFY || !has_secrets(Config)) order.job = WalkFollow;
    end

    wlf_guard u_guard (
      .clk_i, .rst_ni, .clear_i(wiping_q || !Config.sign),
      .load_i(reserve), .managed_i(managed && command.variant[Sideload]),
      .written_i(command.reservation), .offered_i(sideload_reservation_i),
      .offer_i(sideload_valid_i), .offer_open_o(offer_open),
      .spend_i(starts && order.job == WalkSign && !layer), .height_i(command.height),
      .next_o(status.next), .has_index_o(has_index), .fault_o(guard_fault)
    );

    wlf_tree #(.Config(Config)) u_tree (
      .clk_i, .clear_i(wiping_q), .sweep_i(11'(countdown_q)), .order_i(order), .start_i(starts),
      .busy_o(running), .done_o(ran), .listens_o(status.listens), .verdict_o(verdict),
      .upsets_i(upsets), .message_lost_i(message_lost), .root_locked_i(root_locked),
      .window_i(window), .window_o(window_rsp), .window_refusal_o(window_refusal),
      .fault_o(operation_fault), .nodes_o, .nodes_i,
      .operand_o(operand), .errand_o(errand), .captured_i(captured), .finished_i(finished),
      .position_o(position), .result_i(result_word),
      .sponge_o(sponge), .sponge_valid_o(sponge_valid), .sponge_ready_i(sponge_ready),
      .walk_o(walk), .walk_i(walked)
    );

    // LEAF is ORed into every address, so a bit that flips there would sign with another leaf.
    wire stray_leaf = Config.sign && running && command.place.leaf != 0;

    assign tree_fault      = operation_fault || guard_fault || stray_leaf;
    assign clear_place     = {{3{starts && !layer}}, starts};
    assign status.verdict  = verdict;
    assign status.progress = Config.keygen ? walked.shown.leaf : '0;
  end else begin : g_no_tree
    assign {status.listens, status.next, status.progress, status.verdict} = '0;
    assign {has_index, offer_open, window_refusal} = {2'b00, CAUSE_NONE};
    assign {running, ran, tree_fault, clear_place, window_rsp, nodes_o} = '0;
    assign {operand, errand, walk, sponge, sponge_valid, position} = '0;
  end

endmodule
