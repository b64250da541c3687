// Treehash (RFC 8391, algorithm 9), on a stack that holds one waiting left child for each height.
// Every node is output before it is used, so each follows its children.
module wlf_stream_tree import wlf_pkg::*, wlf_stream_pkg::*; (
  input  logic        clk_i,
  input  wipe_t       wipe_i,
  input  logic        start_i,
  input  index_t      first_i,
  input  logic [4:0]  height_i,
  output logic        idle_o,
  output logic        done_o,

  input  value_t      leaf_i,
  input  logic        leaf_valid_i,
  output logic        leaf_ready_o,

  // The parent of `waiting_o` and `node_o`.
  output value_t      waiting_o,
  output index_t      last_leaf_o,
  output logic        request_valid_o,
  input  logic        request_ready_i,
  input  value_t      parent_i,
  input  logic        parent_valid_i,

  output value_t      node_o,
  output logic [4:0]  node_height_o,
  output index_t      node_index_o,
  output logic        node_is_root_o,
  output logic        node_valid_o,
  input  logic        node_ready_i
);

  typedef enum logic [2:0] {Idle, AwaitLeaf, Output, Push, Request, AwaitParent} state_e;

  state_e state_q, state_d;
  index_t leaf_q;  // the next to come
  value_t stored;

  wire is_right = node_index_o[0];

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Idle:      if (start_i) state_d = AwaitLeaf;
      AwaitLeaf: if (leaf_valid_i) state_d = Output;
      Output:    if (node_ready_i) state_d = node_is_root_o ? Idle : is_right ? Request : Push;
      Push:      state_d = AwaitLeaf;
      Request:   if (request_ready_i) state_d = AwaitParent;
      default:   if (parent_valid_i) state_d = Output;
    endcase
    if (wipe_i.active) state_d = Idle;
  end

  wlf_ram #(.T(value_t), .Depth(MaxHeight + 1)) u_stack (
    .clk_i, .wipe_i, .write_i(state_q == Push), .write_address_i(node_height_o), .data_i(node_o),
    .read_address_i(node_height_o), .data_o(stored)
  );

  assign leaf_ready_o    = state_q == AwaitLeaf;
  assign request_valid_o = state_q == Request;
  assign idle_o          = state_q == Idle;

  always_ff @(posedge clk_i) begin
    state_q      <= state_d;
    waiting_o    <= stored;
    node_valid_o <= state_d == Output;
    done_o       <= node_valid_o && node_ready_i && node_is_root_o && !wipe_i.active;
    if (state_q == Idle) leaf_q <= first_i;
    if (leaf_valid_i && leaf_ready_o) begin
      node_o <= leaf_i;
      {node_height_o, node_index_o, last_leaf_o, leaf_q} <= {5'd0, leaf_q, leaf_q, leaf_q + 1'b1};
      node_is_root_o <= height_i == 0;
    end else if (parent_valid_i) begin
      node_o <= parent_i;
      {node_height_o, node_index_o} <= {node_height_o + 1'b1, node_index_o >> 1};
      node_is_root_o <= height_i == node_height_o + 1'b1;
    end
    if (wipe_i.active) begin
      node_o <= '0;
      {node_height_o, node_index_o, node_is_root_o, last_leaf_o} <= '0;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!wipe_i.active) begin
    if (start_i) starts_while_idle: assert (state_q == Idle);
    if (parent_valid_i) the_parent_is_awaited: assert (state_q == AwaitParent);
  end
`endif

endmodule
