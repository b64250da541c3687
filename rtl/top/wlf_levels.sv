// The ladder: each level on the one below, and the way in to each for a command.
module wlf_levels import wlf_pkg::*, wlf_top_pkg::*; #(
  parameter level_e      Level     = LevelLeaf,
  parameter bit          Cached    = 1'b1,
  parameter bit          Pipelined = 1'b0,
  parameter int unsigned Chains    = 1,
  parameter int unsigned LogW      = 4
) (
  input  logic     clk_i,
  input  wipe_t    wipe_i,
  input  logic     erase_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  command_t command_i,  // the lower rungs use only part of it
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic     begin_i,
  input  logic     offer_i,
  output logic     captured_o,
  output logic     finished_o,
  output value_t   result_o
);

  import wlf_regs_pkg::*;

  wire clear = wipe_i.active;

  // ---- The command, decoded while it is being checked ----

  typedef struct packed {
    logic      load, direct, chain, node, leaf;  // one of these
    logic      masked;                           // one of the last three
    logic      from_result;
    keyed_op_e op;
  } route_t;

  /* verilator lint_off UNUSEDSIGNAL */
  route_t route_d, route;
  /* verilator lint_on UNUSEDSIGNAL */

  always_comb begin
    route_d = '{op: KeyedBlock, default: '0};
    route_d.load   = Level >= LevelKeyed && command_i.op == op_e__LOAD_SEEDS;
    route_d.chain  = Level >= LevelChain && command_i.op == op_e__CHAIN;
    route_d.node   = Level >= LevelLeaf && command_i.op == op_e__NODE;
    route_d.leaf   = Level >= LevelLeaf && command_i.op == op_e__LEAF;
    route_d.masked = route_d.chain || route_d.node || route_d.leaf;
    route_d.direct = !route_d.load && !route_d.masked;
    route_d.from_result = command_i.op == op_e__HASH_NEXT;
    if (command_i.op == op_e__HASH_FIRST) route_d.op = KeyedFirst;
    if (Level >= LevelKeyed) begin
      if (command_i.op == op_e__KEYED_SHORT) route_d.op = KeyedShort;
      if (command_i.op == op_e__KEYED_LONG) route_d.op = KeyedLong;
      if (command_i.op == op_e__PRF) route_d.op = KeyedPrf;
      if (command_i.op == op_e__SECRET) route_d.op = KeyedSecret;
    end
  end

  always_ff @(posedge clk_i) route <= route_d;

  // ---- Chains, nodes and leaves ----

  keyed_req_t masked_req;
  reply_t rsp;
  value_t masked_result;
  logic masked_req_valid, masked_rsp_ready, masked_captured, masked_finished;
  logic keyed_ready, rsp_valid, take_result_q;

  if (Level >= LevelChain) begin : g_masked
    chain_req_t chain, leaf_chain;
    node_req_t node, leaf_node;
    logic chain_ready, node_ready, result_valid;
    logic leaf_chain_valid, leaf_node_valid, leaf_result_ready, leaf_done;
    logic [7:0] steps_q;

    always_ff @(posedge clk_i) steps_q <= command_i.stop - command_i.start;

    always_comb begin
      node = route.leaf ? leaf_node : '{
        command_i.variant[1:0], command_i.index, command_i.node_index,
        command_i.operands.left, command_i.operands.right
      };
      chain = route.leaf ? leaf_chain : '{
        command_i.variant[0], command_i.index, command_i.start, steps_q, '0
      };
      chain.value = node.right;  // a leaf's chains ignore it, and sharing it saves a multiplexer
    end

    wlf_masked #(.Chains(Chains), .Nodes(Level >= LevelLeaf), .Pipelined(Pipelined)) u_masked (
      .clk_i, .wipe_i, .place_i(command_i.place),
      .chain_i(chain), .chain_valid_i(leaf_chain_valid || offer_i && route.chain),
      .chain_ready_o(chain_ready),
      .node_i(node), .node_valid_i(leaf_node_valid || offer_i && route.node),
      .node_ready_o(node_ready),
      .result_o(masked_result), .result_valid_o(result_valid),
      .result_ready_i(route.leaf ? leaf_result_ready : take_result_q),
      .keyed_req_o(masked_req), .keyed_req_valid_o(masked_req_valid),
      .keyed_req_ready_i(keyed_ready),
      .keyed_rsp_i(rsp), .keyed_rsp_valid_i(rsp_valid && route.masked),
      .keyed_rsp_ready_o(masked_rsp_ready)
    );

    if (Level >= LevelLeaf) begin : g_leaf
      wlf_leaf #(.LogW(LogW), .Pipelined(Pipelined)) u_leaf (
        .clk_i, .wipe_i, .start_i(begin_i && route.leaf),
        .leaf_valid_o(leaf_done), .leaf_ready_i(take_result_q),
        .chain_o(leaf_chain), .chain_valid_o(leaf_chain_valid), .chain_ready_i(chain_ready),
        .node_o(leaf_node), .node_valid_o(leaf_node_valid), .node_ready_i(node_ready),
        .result_i(masked_result), .result_valid_i(result_valid && route.leaf),
        .result_ready_o(leaf_result_ready)
      );
    end else begin : g_no_leaf
      assign {leaf_chain, leaf_node, leaf_chain_valid, leaf_node_valid} = '0;
      assign {leaf_result_ready, leaf_done} = '0;
    end

    assign masked_captured = route.leaf || chain_ready || node_ready;
    assign masked_finished = route.leaf ? leaf_done : result_valid;
  end else begin : g_no_masked
    assign {masked_req, masked_req_valid, masked_rsp_ready} = '0;
    assign {masked_result, masked_captured, masked_finished} = '0;
  end

  // ---- Keyed hashes, for the level above or for the command itself ----

  keyed_req_t direct_req, keyed_req;
  hash_req_t hash_req, core_req;
  reply_t core_rsp;
  logic keyed_req_valid, keyed_req_ready, hash_req_valid, hash_req_ready;
  logic hash_rsp_valid, hash_rsp_ready, priming, new_seeds_q;
  logic core_req_valid, core_req_ready, core_rsp_valid, core_rsp_ready;

  always_comb begin
    direct_req = '{route.op, Level >= LevelKeyed ? command_i.variant : '0, '0, command_i.operands};
    if (route.from_result) direct_req.operands.key = result_o;
  end

  always_ff @(posedge clk_i) new_seeds_q <= begin_i && route.load;  // after any sideload

  wlf_slice #(.T(keyed_req_t), .Enable(Pipelined)) u_keyed_req (
    .clk_i, .clear_i(clear),
    .data_i(route.masked ? masked_req : direct_req),
    .valid_i(masked_req_valid || offer_i && route.direct), .ready_o(keyed_ready),
    .data_o(keyed_req), .valid_o(keyed_req_valid), .ready_i(keyed_req_ready)
  );

  wlf_keyed #(.Cached(Cached)) u_keyed (
    .clk_i, .clear_i(clear), .pub_seed_i(command_i.pub_seed), .sk_seed_i(command_i.sk_seed),
    .new_seeds_i(new_seeds_q), .new_place_i(begin_i), .priming_o(priming),
    .req_i(keyed_req), .req_valid_i(keyed_req_valid), .req_ready_o(keyed_req_ready),
    .rsp_valid_o(rsp_valid), .rsp_ready_i(masked_rsp_ready || take_result_q && route.direct),
    .hash_req_o(hash_req), .hash_req_valid_o(hash_req_valid), .hash_req_ready_i(hash_req_ready),
    .hash_rsp_i(rsp), .hash_rsp_valid_i(hash_rsp_valid), .hash_rsp_ready_o(hash_rsp_ready)
  );

  // ---- The hash core ----

  wlf_slice #(.T(hash_req_t), .Enable(Pipelined)) u_hash_req (
    .clk_i, .clear_i(clear),
    .data_i(hash_req), .valid_i(hash_req_valid), .ready_o(hash_req_ready),
    .data_o(core_req), .valid_o(core_req_valid), .ready_i(core_req_ready)
  );

  wlf_sha256 #(.Pipelined(Pipelined)) u_core (
    .clk_i, .wipe_i,
    .req_i(core_req), .req_valid_i(core_req_valid), .req_ready_o(core_req_ready),
    .rsp_o(core_rsp), .rsp_valid_o(core_rsp_valid), .rsp_ready_i(core_rsp_ready)
  );

  wlf_slice #(.T(reply_t), .Enable(Pipelined)) u_hash_rsp (
    .clk_i, .clear_i(clear),
    .data_i(core_rsp), .valid_i(core_rsp_valid), .ready_o(core_rsp_ready),
    .data_o(rsp), .valid_o(hash_rsp_valid), .ready_i(hash_rsp_ready)
  );

  // ---- The result. Only a command's last value reaches it: never a cached state or a mask ----

  wire has_result = route.direct ? rsp_valid : masked_finished;

  assign captured_o = route.load || (route.direct ? keyed_ready : masked_captured);
  assign finished_o = route.load ? !priming : take_result_q;

  always_ff @(posedge clk_i) begin
    take_result_q <= has_result && !take_result_q && !clear;
    if (take_result_q) result_o <= route.masked ? masked_result : rsp.value;
    if (erase_i) result_o <= '0;
  end

endmodule
