// Hashes chain ends into a leaf (RFC 8391, algorithm 8) and, with `HasMerkle`, leaves into a root
// (algorithms 9 and 13). It works depth first: each value arrives on top of a stack, and either
// waits there for its sibling or is merged with the value below it. In the L-tree, a node without a
// sibling is lifted to the next height.
//
// Values come in wlf_wots's order. After each request for a node, the next value is that node.
// Nothing here depends on a value, so wlf_stack holds them.
//
// LMS and SLH-DSA have no L-tree. Their leaves arrive whole, and so does a signature's root.
module wlf_treehash import wlf_pkg::*, wlf_scheme_pkg::*; #(
  parameter int unsigned Count     = 67,  // the most chains
  parameter bit          HasMerkle = 1'b0,
  parameter bit          Pipelined = 1'b0
) (
  input  logic       clk_i,
  input  logic       clear_i,
  input  set_t       set_i,
  input  plan_t      plan_i,
  input  logic       start_i,
  output logic       awaits_o,
  output logic       outputs_o,    // the value is the root or, when building a tree, any node of it
  input  logic       arrived_i,
  input  logic       out_ready_i,  // the output has been used
  output out_node_t  out_node_o,
  output logic [4:0] top_o,
  output node_req_t  node_o,
  output logic       swapped_o,    // the top is its left child
  output logic       node_valid_o,
  input  logic       node_ready_i,
  output logic       fault_o
);

  localparam int unsigned LtreeHeight = $clog2(Count);
  typedef logic [LtreeHeight-1:0] position_t;
  typedef logic [(HasMerkle ? MaxHeight : LtreeHeight)-1:0] index_t;
  typedef logic [bits_for(HasMerkle ? 32 : LtreeHeight + 1)-1:0] height_t;

  typedef enum logic [2:0] {Idle, Settle, Place, Await, Output, Decide, Merge} step_e;
  typedef enum logic [1:0] {Ltree, Merkle, Sibling} part_e;

  typedef struct packed {
    step_e step;
    part_e part;
  } state_t;

  state_t state_q, state_d;
  position_t position_q;  // the last chain that goes into this value
  index_t index_q;        // of this value at its height
  height_t height_q;
  leaf_t leaf_q;
  logic lift, push, advance, enter, last, leftmost;

  wire part_e part = HasMerkle ? state_q.part : Ltree;
  wire builds = HasMerkle && plan_i.job == BuildTree;
  wire verifies = HasMerkle && plan_i.job == RootFromSig && !set_i.prefixed;
  wire has_leaves = HasMerkle && plan_i.job == RootOfLeaves;
  wire unused_fields = ^{set_i, plan_i};

  wlf_pipe_reg #(.T(logic [1:0]), .Enable(Pipelined)) u_ends (
    .clk_i, .d_i({position_q == position_t'(set_i.len - 1'b1), index_q == 0}),
    .q_o({last, leftmost})
  );

  wire is_leaf = part == Ltree && (last && leftmost || has_leaves || set_i.prefixed);
  wire is_root = part == Merkle ? 5'(height_q) == plan_i.height : is_leaf;
  wire step_e place = Pipelined ? Settle : Place;

  always_comb begin
    state_d = '{state_q.step, part};
    {lift, push, advance, enter} = '0;
    unique case (state_q.step)
      Idle:   if (start_i && plan_i.job != WotsSign) state_d = '{place, Ltree};
      Settle: state_d.step = Place;
      Place: begin  // finds where the next value belongs
        enter = is_leaf && (builds || verifies || has_leaves);
        lift  = part == Ltree && last && !index_q[0] && !is_leaf;
        state_d = '{enter || lift ? place : Await, enter ? Merkle : part};
      end
      Await:  if (arrived_i) state_d.step = outputs_o ? Output : Decide;
      Output: if (out_ready_i) state_d.step = out_node_o.root ? Idle : Decide;
      Decide: begin
        if (verifies && part == Merkle) {push, state_d} = {1'b1, place, Sibling};
        else if (part == Sibling || index_q[0]) state_d.step = Merge;
        else {push, advance, state_d} = {2'b11, place, Ltree};
      end
      default: if (node_ready_i) {lift, state_d} = {1'b1, place, part == Ltree ? Ltree : Merkle};
    endcase
    if (clear_i) state_d = '0;
  end

  wlf_state #(.T(state_t), .Checked(HasMerkle)) u_state (
    .clk_i, .d_i(state_d), .q_o(state_q), .fault_o
  );

  wire position_t next_position = part == Ltree ? position_q + 1'b1 : '0;

  always_ff @(posedge clk_i) begin
    if (state_q.step == Place) out_node_o.root <= is_root;
    if (state_q.step == Place) outputs_o <= is_root || builds && part == Merkle;
    if (push) top_o <= top_o + 1'b1;
    if (node_valid_o && node_ready_i) top_o <= top_o - 1'b1;
    if (lift) {index_q, height_q} <= {index_q >> 1, height_q + 1'b1};
    if (enter) {index_q, height_q} <= {index_t'(leaf_q), height_t'(0)};
    if (advance) begin
      {position_q, index_q, height_q} <= {next_position, index_t'(next_position), height_t'(0)};
      if (part == Merkle) leaf_q <= leaf_q + 1'b1;
    end
    if (start_i) leaf_q <= HasMerkle ? plan_i.leaf : '0;
    if (state_q.step == Idle) {position_q, index_q, height_q, top_o} <= '0;
    if (clear_i) {leaf_q, outputs_o, out_node_o.root} <= '0;
  end

  assign node_o = '{
    kind:   part == Ltree ? AdrsLtree : plan_i.fors ? AdrsFors : AdrsTree,
    leaf:   part == Ltree ? leaf_q : '0,
    height: 8'(height_q),
    index:  24'(index_q) >> 1
  };

  assign awaits_o     = state_q.step == Await;
  assign node_valid_o = state_q.step == Merge;
  assign swapped_o    = part == Sibling && index_q[0];
  assign {out_node_o.is_leaf, out_node_o.leaf} = {height_q == 0, leaf_q};

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) begin
    if (start_i) starts_while_idle: assert (state_q.step == Idle);
    if (node_valid_o) has_two_children: assert (top_o != 0);
    if (part == Ltree && lift) stays_below_the_leaf: assert (32'(height_q) < LtreeHeight);
    if (part != Ltree && lift) stays_below_the_root: assert (5'(height_q) < plan_i.height);
  end
`endif

endmodule
