// The levels from the hash cores up to the leaf, and the routing of each command to its level.
module wlf_levels import wlf_pkg::*, wlf_codes_pkg::*, wlf_top_pkg::*; #(
  parameter  config_t     Config = wlf_design_pkg::Config,
  localparam int unsigned Lanes  = lanes_of(Config)
) (
  input  logic              clk_i,
  input  wipe_t             wipe_i,
  input  sweep_t            sweep_i,
  input  command_t          command_i,
  input  logic              more_i,      // another block follows this one
  input  treehash_req_t     treehash_i,  // what the op LEAF does
  input  logic              release_i,   // lets the leaf level output its next value
  output treehash_rsp_t     treehash_o,
  input  sponge_t           sponge_i,
  input  logic              sponge_valid_i,
  output logic              sponge_ready_o,
  output place_t            seed_at_o,
  input  word_t [Lanes-1:0] seed_i,
  output read_t             input_at_o,
  input  word_t [Lanes-1:0] input_i,
  input  logic              begin_i,
  input  logic              offer_i,
  output logic              captured_o,
  output logic              finished_o,
  output logic              hashes_o,    // a hash core takes more input
  input  logic [2:0]        position_i,
  output word_t             result_o,    // that word of the result
  output logic              fault_o,

  // These are `stream`'s alone.
  input  logic              is_batch_i,
  input  nodes_req_t        nodes_i,
  output nodes_rsp_t        nodes_o,
  output streamed_t         stream_o,
  input  logic              stream_ready_i
);

  localparam level_e Level = Config.level;
  localparam bit Pipelined = Config.pipelined, Streams = Level == LevelStream;
  localparam bit SharesRounds = Config.cached && Level inside {LevelChain, LevelLeaf};

  // `stream`, and a design that only verifies, have only the routes that the tree level uses.
  localparam bit Secrets = has_secrets(Config), Singles = Secrets && !Streams;
  localparam bit Multi = is_multi(Config);

  typedef word_t [Lanes-1:0] data_t;

  wire clear = wipe_i.active;

  // ---- The command, decoded while it is being checked ----

  typedef struct packed {
    logic      load, direct, chain, node, leaf;  // one of these
    logic      thash;                            // one of the last three
    logic      from_result;
    keyed_op_e op;
  } route_t;

  route_t route_d, route;
  wire unused_at_lower_levels = ^{command_i, treehash_i, route};

  always_comb begin
    route_d = '{op: KeyedBlock, default: '0};
    route_d.load   = Level >= LevelKeyed && command_i.op == OP_LOAD_SEEDS;
    route_d.chain  = has_chains(Config) && command_i.op == OP_CHAIN;
    route_d.node   = Level >= LevelLeaf && Singles && command_i.op == OP_NODE;
    route_d.leaf   = Level >= LevelLeaf && command_i.op == OP_LEAF
                  || Streams && command_i.op == OP_KEYGEN;
    route_d.thash  = route_d.chain || route_d.node || route_d.leaf;
    route_d.direct = !route_d.load && !route_d.thash;
    route_d.from_result = Singles && command_i.op == OP_HASH_NEXT;
    if (command_i.op == OP_HASH_FIRST) route_d.op = KeyedFirst;
    if (Level >= LevelKeyed && Secrets && command_i.op == OP_KEYED_SHORT) route_d.op = KeyedShort;
    if (Level >= LevelKeyed && Singles) begin
      if (command_i.op == OP_KEYED_LONG) route_d.op = KeyedLong;
      if (command_i.op == OP_PRF) route_d.op = KeyedPrf;
      if (command_i.op == OP_SECRET) route_d.op = KeyedSecret;
    end
  end

  always_ff @(posedge clk_i) route <= route_d;

  // ---- Chains, nodes and leaves ----

  keyed_req_t thash_req;
  wlf_thash_pkg::job_t thash_job;
  wlf_scheme_pkg::fold_read_t fold_read;
  word_t fold_word;
  logic [8:0] ends;
  read_t read, thash_read, layout_read;
  strobe_t rsp, thash_result;
  tag_t rsp_tag;
  data_t given, rsp_data, thash_operand, thash_data;
  logic thash_req_valid, thash_rsp_ready, thash_captured, keyed_ready, rsp_valid;
  logic new_seeds_q, reads_sk_seed, stream_precomputes, stream_done;
  logic layout_ready, layout_precomputes, layout_fault, levels_fault;
  place_t layout_seed_at;
  treehash_req_t treehash_req;

  localparam bit HasController = Level >= LevelChain && !Streams;

  wire laid_out = command_i.set.laid_out;
  wire lays_out = laid_out && (route.thash || route.load);

  always_comb begin
    treehash_req = treehash_i;
    treehash_req.start |= begin_i && route.leaf;
  end

  always_ff @(posedge clk_i) new_seeds_q <= begin_i && route.load;

  if (Streams) begin : g_stream
    wire unused_inputs = ^{reads_sk_seed, layout_seed_at};

    wlf_stream #(
      .Pipelines(Config.cores), .Lanes(Lanes), .LogW(Config.log_w), .Shake(Config.shake)
    ) u_stream (
      .new_seeds_i(new_seeds_q), .precomputing_o(stream_precomputes), .hash_i(command_i.hash),
      .base_adrs_i(command_i.base_adrs), .more_i(command_i.index), .req_i(treehash_req),
      .rsp_o(treehash_o), .beat_o(thash_read.beat), .right_i(given), .result_o(thash_result),
      .result_data_o(thash_data), .done_o(stream_done), .fault_o(levels_fault), .*
    );

    assign {thash_read.operand, thash_captured} = {OperandRight, 1'b1};
  end else begin : g_no_stream
    wire unused_inputs = ^{sweep_i, is_batch_i, nodes_i, stream_ready_i, treehash_req};
    assign {stream_precomputes, stream_done, nodes_o, stream_o} = '0;
    assign seed_at_o = lays_out ? layout_seed_at : {5'(reads_sk_seed), read.beat};
  end

  if (HasController) begin : g_chains
    wlf_chains #(.Config(Config)) u_chains (
      .clk_i, .wipe_i, .sweep_i, .command_i, .is_leaf_i(route.leaf), .captured_o(thash_captured),
      .offers_chain_i(offer_i && route.chain), .offers_node_i(offer_i && route.node),
      .passes_i(route.direct),
      .treehash_i(treehash_req), .treehash_o, .release_i, .read_o(thash_read), .given_i(given),
      .result_o(thash_result), .result_data_o(thash_data),
      .keyed_req_o(thash_req), .keyed_job_o(thash_job), .keyed_req_valid_o(thash_req_valid),
      .keyed_req_ready_i(laid_out ? layout_ready : keyed_ready),
      .keyed_read_i(laid_out ? layout_read : read), .keyed_operand_o(thash_operand),
      .keyed_rsp_valid_i(rsp_valid && route.thash), .keyed_rsp_tag_i(rsp_tag),
      .keyed_rsp_data_i(rsp_data), .keyed_rsp_ready_o(thash_rsp_ready),
      .ends_o(ends), .fold_read_i(fold_read), .fold_word_o(fold_word), .fault_o(levels_fault)
    );
  end else begin : g_no_chains
    wire unused_inputs = ^{release_i, layout_read, layout_ready, fold_read};
    assign {thash_req, thash_job, thash_req_valid, thash_rsp_ready, thash_operand} = '0;
    assign {ends, fold_word} = '0;
  end

  if (Level < LevelChain) begin : g_no_results
    assign {thash_read, thash_result, thash_data, thash_captured, treehash_o, levels_fault} = '0;
  end

  // ---- Keyed hashes, for the level above or for the command itself ----

  // What the pool is given, by either of the two modules that lay out hashes.
  typedef struct packed {
    hash_job_t job;
    logic      valid;
    data_t     operand;
    sponge_t   sponge;
    logic      sponge_valid;
  } work_t;

  work_t keyed, layout;
  logic hash_req_ready, hash_rsp_ready, precomputing;

  wire work_t work = lays_out ? layout : keyed;
  wire function_t fn = Level >= LevelKeyed && Secrets ? command_i.variant : '0;

  wlf_keyed #(
    .Lanes(Lanes), .Cached(Config.cached && !Streams), .SharesRounds(SharesRounds),
    .Secrets(Singles), .Pipelined(Pipelined)
  ) u_keyed (
    .clk_i, .wipe_i, .sha256_i(!Config.shake || command_i.hash == Sha256),
    .reads_sk_seed_o(reads_sk_seed), .seed_i,
    .new_seeds_i(new_seeds_q && !laid_out), .new_adrs_i(begin_i), .precomputing_o(precomputing),
    .req_i(route.thash ? thash_req : {route.op, fn, more_i, tag_t'(0)}),
    .req_valid_i(thash_req_valid && !laid_out || offer_i && route.direct),
    .req_ready_o(keyed_ready), .given_i(route.thash ? thash_operand : given),
    .rsp_valid_o(rsp_valid), .rsp_ready_i(thash_rsp_ready || route.direct),
    .hash_req_o(keyed.job), .hash_req_valid_o(keyed.valid), .hash_req_ready_i(hash_req_ready),
    .read_i(read), .operand_o(keyed.operand), .hash_rsp_i(layout_precomputes ? '0 : rsp),
    .hash_rsp_tag_i(rsp_tag), .hash_rsp_data_i(rsp_data), .hash_rsp_ready_o(hash_rsp_ready)
  );

  assign {keyed.sponge, keyed.sponge_valid} = {sponge_i, sponge_valid_i};

  if (Multi) begin : g_layout
    wlf_layout #(
      .Secrets(Secrets), .Sha256s(Config.sha256), .Shakes(Config.shake), .SlhDsa(Config.slh_dsa)
    ) u_layout (
      .clk_i, .wipe_i, .set_i(command_i.set), .hash_i(command_i.hash), .height_i(command_i.height),
      .base_adrs_i(command_i.base_adrs), .new_seeds_i(new_seeds_q),
      .precomputing_o(layout_precomputes), .seed_at_o(layout_seed_at), .seed_i,
      .req_i(thash_req), .job_i(thash_job), .req_valid_i(thash_req_valid && laid_out),
      .req_ready_o(layout_ready), .read_o(layout_read), .given_i(thash_operand),
      .ends_i(ends), .fold_read_o(fold_read), .fold_word_i(fold_word),
      .hash_req_o(layout.job), .hash_req_valid_o(layout.valid), .hash_req_ready_i(hash_req_ready),
      .hash_read_i(read), .operand_o(layout.operand), .hash_rsp_i(rsp), .hash_rsp_data_i(rsp_data),
      .sponge_o(layout.sponge), .sponge_valid_o(layout.sponge_valid),
      .sponge_ready_i(sponge_ready_o), .fault_o(layout_fault)
    );
  end else begin : g_no_layout
    wire unused_inputs = ^{thash_job, ends, fold_word};
    assign {layout, layout_ready, layout_read, layout_seed_at, fold_read} = '0;
    assign {layout_precomputes, layout_fault} = '0;
  end

  assign input_at_o = route.thash ? thash_read : read;

  // In `stream`, one hash core serves the randomiser and the message.
  localparam int unsigned Cores = Streams ? 1 : Config.cores;

  wlf_pool #(
    .Sha256Cores(Config.sha256 ? Cores : 0), .ShakeCores(Config.shake ? Cores : 0),
    .Lanes(Lanes), .Pipelined(Pipelined), .Pads(Level >= LevelKeyed), .SharesRounds(SharesRounds)
  ) u_pool (
    .clk_i, .wipe_i, .hash_i(command_i.hash), .sponge_i(work.sponge),
    .sponge_valid_i(work.sponge_valid), .sponge_ready_o,
    .req_i(work.job), .req_valid_i(work.valid), .req_ready_o(hash_req_ready),
    .read_o(read), .operand_i(work.operand),
    .rsp_o(rsp), .rsp_tag_o(rsp_tag), .rsp_data_o(rsp_data), .rsp_ready_i(hash_rsp_ready)
  );

  // ---- The result. Only a command's outputs reach it, since other values may be secret ----

  strobe_t passed;
  data_t stored;
  logic has_result_q, is_value_q;

  wire [2:0] element = ~position_i;
  wire gives_state = route.from_result && offer_i;  // the bus does not read meanwhile

  // A direct reply passes through the chain controller's output register, which spares a
  // multiplexer here. Its last beat is then stored in the cycle of `finished_o`.
  wire strobe_t direct = '{rsp_valid, rsp.last, rsp.beat};

  wlf_pipe_reg #(.T(strobe_t), .Enable(HasController)) u_passed (
    .clk_i, .d_i(direct), .q_o(passed)
  );

  wire strobe_t result = route.thash ? thash_result : direct;
  wire strobe_t stores = route.thash ? thash_result : passed;
  wire unused_ends = ^{result.beat, stores.last};

  wlf_values #(.WriteLanes(Lanes)) u_result (
    .clk_i, .wipe_i, .write_i(stores.valid), .write_at_i({5'd0, stores.beat}),
    .data_i(HasController || route.thash ? thash_data : rsp_data),
    .read_at_i({5'd0, gives_state ? read.beat : element}), .data_o(stored)
  );
  wlf_pipe_reg #(.T(data_t), .Enable(Pipelined)) u_given (
    .clk_i, .d_i(route.from_result && read.operand == OperandKey ? stored : input_i), .q_o(given)
  );

  always_ff @(posedge clk_i) has_result_q <= (result.valid && result.last || stream_done) && !clear;

  // A value that is shorter than its hash reads as zeroes from there on.
  always_ff @(posedge clk_i) if (result.valid || clear) is_value_q <= route.thash;

  wire is_cut = laid_out && is_value_q && position_i > command_i.set.last_word;
  wire is_loading = precomputing || stream_precomputes || layout_precomputes;

  assign result_o   = is_cut ? '0 : stored[32'(element)/(8/Lanes)];
  assign hashes_o   = hash_req_ready || work.sponge_valid && sponge_ready_o;
  assign fault_o    = levels_fault || layout_fault;
  assign captured_o = route.load || (route.direct ? keyed_ready : thash_captured);
  assign finished_o = route.load ? !is_loading : has_result_q;

`ifndef SYNTHESIS
  always @(posedge clk_i) if (begin_i && !clear) begin
    no_job_is_left_over: assert (!rsp_valid && !thash_req_valid && !precomputing);
  end
`endif

endmodule
