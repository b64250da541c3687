// The levels from the hash cores up to the leaf, and the routing of each command to its level.
module wlf_levels import wlf_pkg::*, wlf_codes_pkg::*, wlf_top_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config
) (
  input  logic          clk_i,
  input  wipe_t         wipe_i,
  input  logic          erase_i,
  input  command_t      command_i,
  input  treehash_req_t treehash_i,  // what the op LEAF does
  input  logic          release_i,       // lets the leaf level output its next node
  output treehash_rsp_t treehash_o,
  input  sponge_t       sponge_i,
  input  logic          sponge_valid_i,
  output logic          sponge_ready_o,
  input  logic          begin_i,
  input  logic          offer_i,
  output logic          captured_o,
  output logic          finished_o,
  output value_t        result_o,
  output logic          fault_o
);

  localparam level_e Level = Config.level;
  localparam bit Pipelined = Config.pipelined, Trees = Level == LevelTree;
  localparam bit SharesRounds = Config.cached && Level inside {LevelChain, LevelLeaf};

  // A design that only verifies has only the routes that the tree level uses.
  localparam bit Secrets = has_secrets(Config);

  // Nodes are hashed one at a time, so a pool derives the next key and bitmasks meanwhile.
  localparam bit Ahead = Trees && (Config.cores > 1 || Pipelined) && Config.chains < 15;
  localparam int unsigned NodeSlots = 32'(Level >= LevelLeaf) + 32'(Ahead);

  // Chains of a signature differ in length, and those that end early must wait somewhere.
  localparam int unsigned Ring = !Trees || Config.chains > 15 ? Config.chains
                               : Config.chains < 7 ? 2 * Config.chains + 1 : 16 - NodeSlots;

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
    route_d.chain  = Level >= LevelChain && Secrets && command_i.op == OP_CHAIN;
    route_d.node   = Level >= LevelLeaf && Secrets && command_i.op == OP_NODE;
    route_d.leaf   = Level >= LevelLeaf && command_i.op == OP_LEAF;
    route_d.thash  = route_d.chain || route_d.node || route_d.leaf;
    route_d.direct = !route_d.load && !route_d.thash;
    route_d.from_result = command_i.op == OP_HASH_NEXT;
    if (command_i.op == OP_HASH_FIRST) route_d.op = KeyedFirst;
    if (Level >= LevelKeyed && Secrets) begin
      if (command_i.op == OP_KEYED_SHORT) route_d.op = KeyedShort;
      if (command_i.op == OP_KEYED_LONG) route_d.op = KeyedLong;
      if (command_i.op == OP_PRF) route_d.op = KeyedPrf;
      if (command_i.op == OP_SECRET) route_d.op = KeyedSecret;
    end
  end

  always_ff @(posedge clk_i) route <= route_d;

  // ---- Chains, nodes and leaves ----

  keyed_req_t thash_req;
  reply_t rsp;
  value_t thash_result;
  logic thash_req_valid, thash_rsp_ready, thash_captured, thash_finished;
  logic keyed_ready, rsp_valid, take_result_q;

  if (Level >= LevelChain) begin : g_thash
    chain_req_t chain, leaf_chain;
    node_req_t node, leaf_node;
    logic chain_ready, node_ready, result_valid, leaf_node_comes;
    logic node_noted;
    logic leaf_chain_valid, leaf_node_valid, leaf_result_ready, leaf_done, thash_fault, leaf_fault;
    logic [7:0] steps_q;

    wire from_leaf = route.leaf || !Secrets;

    always_ff @(posedge clk_i) steps_q <= command_i.stop - command_i.start;

    always_comb begin
      node = from_leaf ? leaf_node : '{
        '0, command_i.variant[1:0], command_i.index, command_i.node_index,
        command_i.operands.left, command_i.operands.right
      };
      chain = from_leaf ? leaf_chain : '{
        '0, '0, command_i.variant[0], command_i.index, command_i.start, steps_q, '0
      };
      // A leaf's own chains ignore their value, and sharing it saves a multiplexer.
      chain.value = Trees ? command_i.operands.right : node.right;
      chain.fresh &= Secrets;
    end

    wlf_thash #(
      .Chains(Config.chains), .Ring(Ring), .NodeSlots(NodeSlots), .Checked(Trees),
      .ManyLeaves(Config.keygen), .Dummies(Config.sign), .Pipelined(Pipelined)
    ) u_thash (
      .clk_i, .wipe_i, .fault_o(thash_fault), .base_adrs_i(command_i.base_adrs),
      .leaf_i(treehash_i.plan.leaf), .chain_i(chain),
      .chain_valid_i(leaf_chain_valid || offer_i && route.chain), .chain_ready_o(chain_ready),
      .node_i(node), .node_comes_i(leaf_node_comes || offer_i && route.node),
      .node_valid_i(leaf_node_valid || offer_i && route.node),
      .node_noted_o(node_noted), .node_ready_o(node_ready),
      .result_o(thash_result), .result_valid_o(result_valid),
      .result_ready_i(route.leaf ? leaf_result_ready : take_result_q),
      .keyed_req_o(thash_req), .keyed_req_valid_o(thash_req_valid),
      .keyed_req_ready_i(keyed_ready),
      .keyed_rsp_i(rsp), .keyed_rsp_valid_i(rsp_valid && route.thash),
      .keyed_rsp_ready_o(thash_rsp_ready)
    );

    if (Level >= LevelLeaf) begin : g_leaf
      treehash_req_t treehash_req;

      always_comb begin
        treehash_req = treehash_i;
        treehash_req.start |= begin_i && route.leaf;
      end

      wlf_leaf #(
        .LogW(Config.log_w), .HasMerkle(Trees), .Ahead(Ahead), .Pipelined(Pipelined),
        .SramStack(Config.sram_stack), .Parity(Config.parity)
      ) u_leaf (
        .clk_i, .wipe_i, .req_i(treehash_req), .rsp_o(treehash_o), .fault_o(leaf_fault),
        .out_valid_o(leaf_done), .out_ready_i(release_i),
        .chain_o(leaf_chain), .chain_valid_o(leaf_chain_valid), .chain_ready_i(chain_ready),
        .node_o(leaf_node), .node_comes_o(leaf_node_comes), .node_noted_i(node_noted),
        .node_valid_o(leaf_node_valid), .node_ready_i(node_ready),
        .result_i(thash_result), .result_valid_i(result_valid && route.leaf),
        .result_ready_o(leaf_result_ready)
      );
    end else begin : g_no_leaf
      wire unused_node_noted = node_noted;
      assign {leaf_chain, leaf_node, leaf_chain_valid, leaf_node_comes, leaf_node_valid} = '0;
      assign {leaf_result_ready, leaf_done, leaf_fault, treehash_o} = '0;
    end

    assign thash_captured = route.leaf || chain_ready || node_ready;
    assign thash_finished = route.leaf ? leaf_done : result_valid;
    assign fault_o        = thash_fault || leaf_fault;
  end else begin : g_no_thash
    assign {thash_req, thash_req_valid, thash_rsp_ready} = '0;
    assign {thash_result, thash_captured, thash_finished, treehash_o, fault_o} = '0;
  end

  // ---- Keyed hashes, for the level above or for the command itself ----

  keyed_req_t direct_req, keyed_req;
  hash_req_t hash_req;
  logic keyed_req_valid, keyed_req_ready, hash_req_valid, hash_req_ready;
  logic hash_rsp_valid, hash_rsp_ready, precomputing, new_seeds_q;

  always_comb begin
    direct_req = '{route.op, '0, '0, command_i.operands};
    if (Level >= LevelKeyed && Secrets) direct_req.fn = command_i.variant;
    if (route.from_result || !Secrets) direct_req.operands.key = result_o;
  end

  always_ff @(posedge clk_i) new_seeds_q <= begin_i && route.load;  // after any sideload

  wlf_slice #(.T(keyed_req_t), .Enable(Pipelined)) u_keyed_req (
    .clk_i, .clear_i(clear),
    .data_i(route.thash ? thash_req : direct_req),
    .valid_i(thash_req_valid || offer_i && route.direct), .ready_o(keyed_ready),
    .data_o(keyed_req), .valid_o(keyed_req_valid), .ready_i(keyed_req_ready)
  );

  wlf_keyed #(.Cached(Config.cached), .SharesRounds(SharesRounds), .Secrets(Secrets)) u_keyed (
    .clk_i, .clear_i(clear), .sha256_i(!Config.shake || command_i.hash == Sha256),
    .pub_seed_i(command_i.pub_seed), .sk_seed_i(command_i.sk_seed),
    .new_seeds_i(new_seeds_q), .new_adrs_i(begin_i), .precomputing_o(precomputing),
    .req_i(keyed_req), .req_valid_i(keyed_req_valid), .req_ready_o(keyed_req_ready),
    .rsp_valid_o(rsp_valid), .rsp_ready_i(thash_rsp_ready || take_result_q && route.direct),
    .hash_req_o(hash_req), .hash_req_valid_o(hash_req_valid), .hash_req_ready_i(hash_req_ready),
    .hash_rsp_i(rsp), .hash_rsp_valid_i(hash_rsp_valid), .hash_rsp_ready_o(hash_rsp_ready)
  );

  // ---- The hash cores ----

  wlf_pool #(
    .Sha256Cores(Config.sha256 ? Config.cores : 0), .ShakeCores(Config.shake ? Config.cores : 0),
    .Pipelined(Pipelined), .SharesRounds(SharesRounds)
  ) u_pool (
    .clk_i, .wipe_i, .hash_i(command_i.hash), .sponge_i, .sponge_valid_i, .sponge_ready_o,
    .req_i(hash_req), .req_valid_i(hash_req_valid), .req_ready_o(hash_req_ready),
    .rsp_o(rsp), .rsp_valid_o(hash_rsp_valid), .rsp_ready_i(hash_rsp_ready)
  );

  // ---- The result. Where there are secrets, only a command's last value reaches it ----

  logic held_q;
  wire has_result = route.direct ? rsp_valid : thash_finished && !held_q;

  assign captured_o = route.load || (route.direct ? keyed_ready : thash_captured);
  assign finished_o = route.load ? !precomputing : take_result_q;

  always_ff @(posedge clk_i) begin
    take_result_q <= has_result && !take_result_q && !clear;
    held_q        <= Trees && route.leaf && (held_q || take_result_q) && !release_i && !clear;
    if (Secrets && take_result_q) result_o <= route.thash ? thash_result : rsp.value;
    if (!Secrets && rsp_valid) result_o <= rsp.value;  // a root is the last thing to be hashed
    if (erase_i) result_o <= '0;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear) begin
    if (begin_i) no_job_is_left_over: assert (!rsp_valid && !thash_req_valid && !precomputing);
    if (begin_i) the_leaf_level_is_released: assert (!held_q);
  end
`endif

endmodule
