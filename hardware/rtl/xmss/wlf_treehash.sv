// Hashes chain ends into a leaf (RFC 8391, algorithm 8) and, with `HasMerkle`, leaves into a root
// (algorithms 9 and 13). It works depth first, on one stack that holds a waiting left child for
// each height. In the L-tree, a node without a sibling is lifted to the next height.
//
// Values come in wlf_wots's order. After each request for a node, the next value is that node.
module wlf_treehash import wlf_pkg::*; #(
  parameter int unsigned Count     = 67,
  parameter bit          HasMerkle = 1'b0,
  parameter bit          Pipelined = 1'b0,
  parameter bit          Sram      = 1'b0,  // the stack is one, and not a register file
  parameter bit          Parity    = 1'b0
) (
  input  logic      clk_i,
  input  wipe_t     wipe_i,
  input  plan_t     plan_i,
  input  logic      start_i,
  input  value_t    value_i,
  input  logic      value_valid_i,
  output logic      value_ready_o,
  output node_req_t node_o,
  output logic      node_valid_o,
  input  logic      node_ready_i,
  // `value_i` is an output: the root or, when building a tree, any of its nodes.
  output logic      out_valid_o,
  input  logic      out_ready_i,
  output out_node_t out_node_o,
  output logic      fault_o
);

  localparam int unsigned LtreeHeight = $clog2(Count);
  typedef logic [LtreeHeight-1:0] position_t;
  typedef logic [(HasMerkle ? MaxHeight : LtreeHeight)-1:0] index_t;
  typedef logic [bits_for(HasMerkle ? 32 : LtreeHeight + 1)-1:0] height_t;

  typedef enum logic [2:0] {Await, Decide, Merge, Push, Output, Root} step_e;
  typedef enum logic [1:0] {Ltree, Merkle, Siblings} part_e;

  typedef struct packed {
    step_e step;
    part_e part;
    logic  was_output;
  } state_t;

  state_t state_q, state_d;
  position_t position_q;  // the last chain that has gone into this value
  index_t index_q;        // of this value at its height
  height_t height_q;
  leaf_t leaf_q;
  logic lift, advance, enter, write_q, last, leftmost, state_fault, stack_fault;
  value_t waiting;

  wire part_e part = HasMerkle ? state_q.part : Ltree;
  wire builds = HasMerkle && plan_i.job == BuildTree;
  wire verifies = HasMerkle && plan_i.job == RootFromSig;
  wire unused_isochronous = plan_i.isochronous;
  wire at_top = 5'(height_q) == plan_i.height;

  wlf_pipe_reg #(.T(logic [1:0]), .Enable(Pipelined)) u_ends (
    .clk_i, .d_i({position_q == position_t'(Count - 1), index_q == 0}), .q_o({last, leftmost})
  );

  wire position_t next_position = last ? '0 : position_q + 1'b1;

  always_comb begin
    state_d = '{step: Await, part: part, was_output: HasMerkle && state_q.was_output};
    {lift, advance, enter} = '0;
    unique case (state_q.step)
      Await, Decide: begin
        if (part == Siblings && at_top) {state_d.part, advance} = {Ltree, 1'b1};
        else if (!value_valid_i) state_d.step = Await;
        else if (Pipelined && state_q.step == Await) state_d.step = Decide;  // as the stack is read
        else if (part == Siblings) state_d.step = Push;
        else if (part == Merkle && at_top) state_d.step = Root;
        else if (part == Merkle && builds && !state_q.was_output) state_d.step = Output;
        else if (index_q[0]) state_d.step = Merge;
        else if (part == Merkle || !last) state_d.step = Push;
        else if (!leftmost) lift = 1'b1;
        else if (builds || verifies) {state_d.part, enter} = {Merkle, 1'b1};
        else state_d.step = Root;
      end
      Merge:  if (node_ready_i) {lift, state_d.was_output} = 2'b10;
              else state_d.step = Merge;
      Output: if (out_ready_i) state_d.was_output = 1'b1;
              else state_d.step = Output;
      Root:   if (out_ready_i) {state_d.part, advance} = {Ltree, 1'b1};
              else state_d.step = Root;
      default: begin
        advance = part == Ltree || builds;
        if (advance) {state_d.part, state_d.was_output} = {Ltree, 1'b0};
      end
    endcase
    if (start_i && verifies) state_d.part = Siblings;
    if (wipe_i.active) state_d = '0;
  end

  wlf_state #(.T(state_t), .Checked(HasMerkle)) u_state (
    .clk_i, .d_i(state_d), .q_o(state_q), .fault_o(state_fault)
  );

  wire pushes = state_q.step == Push;
  wire position_t new_position = part == Siblings ? '0 : next_position;

  // Zeroising's last sweep reads an SRAM, so that its own output register keeps no secret.
  wire flushes = Sram && wipe_i.active && wipe_i.address < 32;

  always_ff @(posedge clk_i) begin
    write_q <= state_d.step == Push || wipe_i.active && !flushes;
    if (pushes && part == Siblings) height_q <= height_q + 1'b1;
    if (pushes && part == Merkle) index_q[0] <= 1'b1;  // its sibling comes next
    if (pushes && part == Merkle && builds) leaf_q <= leaf_q + 1'b1;
    if (lift) {index_q, height_q} <= {index_q >> 1, height_q + 1'b1};
    if (enter) {index_q, height_q} <= {index_t'(leaf_q), height_t'(0)};
    if (advance) begin
      {position_q, index_q, height_q} <= {new_position, index_t'(new_position), height_t'(0)};
    end
    if (start_i || wipe_i.active) leaf_q <= HasMerkle ? plan_i.leaf : '0;
    if (wipe_i.active) begin
      {position_q, index_q} <= '0;
      height_q <= height_t'(wipe_i.address);
    end
  end

  // The Merkle tree's heights count up from the bottom of the stack, and the L-tree's down.
  wire height_t address = HasMerkle && part == Ltree ? ~height_q : height_q;

  if (Sram) begin : g_sram
    wlf_memory #(.Words(8), .Depth(2 ** $bits(height_t)), .Checked(Parity)) u_stack (
      .clk_i, .read_i(state_d.step == Merge || flushes), .write_i(write_q), .address_i(address),
      .data_i(value_i), .data_o(waiting), .fault_o(stack_fault)
    );
  end else begin : g_register_file
    value_t stored;

    wlf_ram #(.Depth(HasMerkle ? 32 : LtreeHeight + 1)) u_stack (
      .clk_i, .write_i(write_q), .write_address_i(address), .data_i(value_i),
      .read_address_i(address), .data_o(stored)
    );
    wlf_pipe_reg #(.T(value_t), .Enable(Pipelined)) u_read (.clk_i, .d_i(stored), .q_o(waiting));
    assign stack_fault = 1'b0;
  end

  assign node_o = '{
    kind:   part == Ltree ? AdrsLtree : AdrsTree,
    leaf:   part == Ltree ? leaf_q : '0,
    height: 8'(height_q),
    index:  24'(index_q) >> 1,
    left:   waiting,
    right:  value_i
  };

  assign fault_o       = state_fault || stack_fault;
  assign node_valid_o  = state_q.step == Merge;
  assign out_valid_o   = state_q.step inside {Output, Root};
  assign out_node_o    = '{root: state_q.step == Root, is_leaf: height_q == 0, leaf: leaf_q};
  assign value_ready_o = pushes || state_q.step == Root && out_ready_i
                      || node_valid_o && node_ready_i;

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!wipe_i.active) begin
    if (state_q.step != Await) the_value_holds: assert (value_valid_i);
    if (part == Ltree && lift) stays_below_the_leaf: assert (32'(height_q) < LtreeHeight);
    if (part != Ltree) stays_below_the_root: assert (5'(height_q) <= plan_i.height);
  end
`endif

endmodule
