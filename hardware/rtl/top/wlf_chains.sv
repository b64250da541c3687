// The chain level and the leaf level. The controller takes its chains and nodes from the leaf
// level, or one at a time from the command itself.
module wlf_chains import wlf_pkg::*, wlf_scheme_pkg::*, wlf_top_pkg::*; #(
  parameter  config_t     Config = wlf_design_pkg::Config,
  localparam int unsigned Lanes  = lanes_of(Config)
) (
  input  logic                clk_i,
  input  wipe_t               wipe_i,
  input  sweep_t              sweep_i,
  input  command_t            command_i,
  input  logic                is_leaf_i,  // the command is for the leaf level
  input  logic                passes_i,   // it is for a lower level: see wlf_thash
  input  logic                offers_chain_i,
  input  logic                offers_node_i,
  output logic                captured_o,
  input  treehash_req_t       treehash_i,
  output treehash_rsp_t       treehash_o,
  input  logic                release_i,
  output read_t               read_o,
  input  word_t [Lanes-1:0]   given_i,
  output strobe_t             result_o,   // only the command's outputs, since others may be secret
  output word_t [Lanes-1:0]   result_data_o,

  output keyed_req_t          keyed_req_o,
  output wlf_thash_pkg::job_t keyed_job_o,
  output logic                keyed_req_valid_o,
  input  logic                keyed_req_ready_i,
  input  read_t               keyed_read_i,
  output word_t [Lanes-1:0]   keyed_operand_o,
  input  logic                keyed_rsp_valid_i,
  input  tag_t                keyed_rsp_tag_i,
  input  word_t [Lanes-1:0]   keyed_rsp_data_i,
  output logic                keyed_rsp_ready_o,
  output logic [8:0]          ends_o,
  input  fold_read_t          fold_read_i,
  output word_t               fold_word_o,
  output logic                fault_o
);

  localparam bit Pipelined = Config.pipelined, Trees = Config.level == LevelTree;
  localparam bit Secrets = has_secrets(Config), Multi = is_multi(Config);

  // Nodes are hashed one at a time, so a pool derives the next key and bitmasks meanwhile.
  localparam bit Ahead = Trees && (Config.cores > 1 || Pipelined) && Config.chains < 15;
  localparam int unsigned NodeSlots = 32'(Config.level >= LevelLeaf) + 32'(Ahead);

  // Chains of a signature differ in length, and those that end early must wait somewhere.
  localparam int unsigned Spare = !Trees || Config.serial ? 0 : Ahead ? Config.chains + 1 : 1;
  localparam int unsigned Ring = Config.chains + Spare + NodeSlots > 16 ? 16 - NodeSlots
                                                                        : Config.chains + Spare;

  chain_req_t chain, leaf_chain;
  node_req_t node, leaf_node;
  read_t read;
  strobe_t result, copy;
  word_t [Lanes-1:0] child;
  logic chain_ready, node_ready, node_noted, reads_child, thash_fault;
  logic leaf_chain_valid, leaf_node_comes, leaf_node_valid, leaf_room, leaf_outputs, leaf_fault;

  wire from_leaf = is_leaf_i || !has_chains(Config);
  wire unused_fields = ^{command_i, treehash_i, copy};

  always_comb begin
    node  = '{'0, command_i.variant[1:0], command_i.index, command_i.node_index};
    chain = '{
      AdrsOts, '0, command_i.variant[0], 9'(command_i.index), command_i.start, command_i.stop, '1
    };
    if (from_leaf || !Secrets) node = leaf_node;
    if (from_leaf) chain = leaf_chain;
    chain.fresh &= Secrets;
  end

  wlf_thash #(
    .Lanes(Lanes), .Chains(Config.chains), .Ring(Ring), .NodeSlots(NodeSlots), .Checked(Trees),
    .EarlyKeys(!Pipelined && Config.cores < 3 && !(Multi && Config.chains > 2)),
    .ManyLeaves(Config.keygen || Trees && Multi), .Dummies(Config.sign && !Multi),
    .Prefixes(Multi), .Slow(Pipelined || Config.sram_stack), .Pipelined(Pipelined)
  ) u_thash (
    .prefixed_i(command_i.set.prefixed), .base_adrs_i(command_i.base_adrs),
    .leaf_i(treehash_i.plan.leaf),
    .chain_i(chain), .chain_valid_i(leaf_chain_valid || offers_chain_i),
    .chain_ready_o(chain_ready),
    .node_i(node), .node_comes_i(leaf_node_comes || offers_node_i), .node_noted_o(node_noted),
    .node_valid_i(leaf_node_valid || offers_node_i), .node_ready_o(node_ready),
    .read_o(read), .reads_child_o(reads_child),
    .given_i(from_leaf && reads_child ? child : given_i),
    .result_room_i(!from_leaf || leaf_room), .result_o(result), .fault_o(thash_fault), .*
  );

  if (Config.level >= LevelLeaf) begin : g_leaf
    // The stack has room for an L-tree of height 7 anyway, and FORS's subtrees are up to 13 high.
    localparam int unsigned Built = Config.keygen ? Config.height : dropped_levels(Config);
    localparam int unsigned ForsBuilt = Config.slh_dsa && Config.sign ? 7 : 0;

    wlf_leaf #(
      .Lanes(Lanes), .LogW(Config.log_w), .HasMerkle(Trees), .Ahead(Ahead),
      .MerkleHeight(Built > ForsBuilt ? Built : ForsBuilt),
      .Lms(Config.lms), .SlhDsa(Config.slh_dsa), .Checks(has_check(Config)),
      .Pipelined(Pipelined), .SramStack(Config.sram_stack), .Parity(Config.parity)
    ) u_leaf (
      .set_i(command_i.set), .req_i(treehash_i), .rsp_o(treehash_o),
      .outputs_o(leaf_outputs), .out_ready_i(release_i),
      .chain_o(leaf_chain), .chain_valid_o(leaf_chain_valid), .chain_ready_i(chain_ready),
      .node_o(leaf_node), .node_comes_o(leaf_node_comes), .node_noted_i(node_noted),
      .node_valid_o(leaf_node_valid), .node_ready_i(node_ready),
      .reads_child_i(from_leaf && reads_child), .read_i(read), .child_o(child),
      .result_room_o(leaf_room), .result_i(from_leaf ? result : '0), .result_data_i(result_data_o),
      .copy_o(copy), .right_i(given_i), .fault_o(leaf_fault), .*
    );
  end else begin : g_no_leaf
    wire unused_inputs = ^{sweep_i, node_noted, release_i, fold_read_i};
    assign {leaf_chain, leaf_node, leaf_chain_valid, leaf_node_comes, leaf_node_valid} = '0;
    assign {child, leaf_room, leaf_outputs, leaf_fault, treehash_o, copy, ends_o, fold_word_o} = '0;
  end

  assign read_o     = copy.valid ? {OperandRight, copy.beat} : read;
  assign result_o   = '{result.valid && (!from_leaf || leaf_outputs), result.last, result.beat};
  assign captured_o = is_leaf_i || chain_ready || node_ready;
  assign fault_o    = thash_fault || leaf_fault;

endmodule
