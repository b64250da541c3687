// Folds a row of `Count` values into a root, depth first, on a stack that holds one waiting left
// child for each height. A node without a sibling rises unchanged, as in an L-tree.
//
// The row comes in order. After each node that this module asks for, the next value is that node.
module wlf_fold import wlf_pkg::*; #(
  parameter int unsigned Count     = 67,
  parameter adrs_type_t  Kind      = AdrsLtree,
  parameter bit          Pipelined = 1'b0
) (
  input  logic      clk_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  wipe_t     wipe_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  value_t    value_i,
  input  logic      value_valid_i,
  output logic      value_ready_o,
  output node_req_t node_o,
  output logic      node_valid_o,
  input  logic      node_ready_i,
  output logic      root_valid_o,  // `value_i` is the root
  input  logic      root_ready_i
);

  localparam int unsigned Height = $clog2(Count);
  typedef logic [Height-1:0] position_t;
  typedef logic [bits_for(Height+1)-1:0] height_t;

  typedef enum logic [2:0] {Await, Decide, Merge, Push, Root} state_e;

  state_e state_q, state_d;
  position_t position_q;  // in the row, of the last value that has gone into this one
  position_t index_q;     // of this value at its height
  height_t height_q;
  logic rise, advance, write_q, last_q;
  value_t stored, waiting;

  wire position_t next_position = last_q ? '0 : position_q + 1'b1;

  always_comb begin
    state_d = Await;
    {rise, advance} = '0;
    unique case (state_q)
      Await: if (value_valid_i) state_d = Decide;
      Decide: begin
        if (index_q[0]) state_d = Merge;
        else if (!last_q) state_d = Push;
        else if (index_q == 0) state_d = Root;
        else rise = 1'b1;
      end
      Merge: begin
        if (node_ready_i) rise = 1'b1;
        else state_d = Merge;
      end
      Root: begin
        if (root_ready_i) advance = 1'b1;
        else state_d = Root;
      end
      default: advance = 1'b1;
    endcase
  end

  always_ff @(posedge clk_i) begin
    state_q <= state_d;
    write_q <= state_q == Decide && !index_q[0] && !last_q || wipe_i.active;
    last_q  <= position_q == position_t'(Count - 1);
    if (rise) {index_q, height_q} <= {index_q >> 1, height_q + 1'b1};
    if (advance) {position_q, index_q, height_q} <= {next_position, next_position, height_t'(0)};
    if (wipe_i.active) begin
      state_q <= Await;
      {position_q, index_q} <= '0;
      height_q <= height_t'(wipe_i.address);
    end
  end

  wlf_ram #(.Depth(Height + 1)) u_stack (
    .clk_i, .write_i(write_q), .write_address_i(height_q), .data_i(value_i),
    .read_address_i(height_q), .data_o(stored)
  );
  wlf_cut #(.T(value_t), .Enable(Pipelined)) u_read (.clk_i, .d_i(stored), .q_o(waiting));

  assign node_o        = '{Kind, 8'(height_q), 24'(index_q[Height-1:1]), waiting, value_i};
  assign node_valid_o  = state_q == Merge;
  assign root_valid_o  = state_q == Root;
  assign value_ready_o = advance || (node_valid_o && node_ready_i);

endmodule
