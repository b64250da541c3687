// The L-tree (RFC 8391, algorithm 8) of every `Stride`th leaf. It goes row by row, because a row's
// parents can share the ring, while a depth-first order would wait six laps for each.
module wlf_stream_ltree import wlf_pkg::*, wlf_stream_pkg::*; #(
  parameter int unsigned Len    = 67,
  parameter int unsigned Stride = 1
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic        start_i,
  input  index_t      first_i,

  input  value_t      end_i,
  input  logic        end_valid_i,
  output logic        end_ready_o,

  output parent_req_t request_o,
  output logic        request_valid_o,
  input  logic        request_ready_i,
  input  value_t      parent_i,  // the results, in order
  input  logic        parent_valid_i,
  output logic        parent_ready_o,

  output value_t      leaf_o,
  output logic        leaf_valid_o,
  input  logic        leaf_ready_i
);

  typedef logic [bits_for(Len)-1:0] position_t;
  localparam position_t LastEnd = position_t'(Len - 1);

  typedef enum logic [2:0] {Left, Right, Request, Lift, Leaf} state_e;

  state_e state_q, state_d;
  position_t position_q, last_q;  // in the row: of the present value, and of its last
  logic [3:0] height_q;
  index_t leaf_q;
  value_t left_q, right_q;
  value_t lifted_q;  // a row's last value without a sibling, lifted to end the next row
  logic has_lifted_q, at_last_q, advance;

  wire from_lifted = at_last_q && has_lifted_q;
  wire from_ends = height_q == 0;
  wire fetching = state_q inside {Left, Right};
  wire available = from_lifted || (from_ends ? end_valid_i : parent_valid_i);
  wire value_t value = from_lifted ? lifted_q : from_ends ? end_i : parent_i;

  always_comb begin
    state_d = state_q;
    advance = 1'b0;
    unique case (state_q)
      Left: begin
        if (available) state_d = !at_last_q ? Right : last_q == 0 ? Leaf : Lift;
        advance = available && !at_last_q;
      end
      Right:   if (available) state_d = Request;
      Request: if (request_ready_i) {state_d, advance} = {Left, 1'b1};
      Lift:    {state_d, advance} = {Left, 1'b1};
      default: if (leaf_ready_i) state_d = Left;
    endcase
  end

  assign end_ready_o     = fetching && from_ends;
  assign parent_ready_o  = fetching && !from_ends && !from_lifted;
  assign request_valid_o = state_q == Request;
  assign leaf_valid_o    = state_q == Leaf;
  assign leaf_o          = left_q;
  assign request_o       = '{
    adrs:  '{kind: AdrsLtree, leaf: leaf_q, major: 8'(height_q), minor: index_t'(position_q) >> 1},
    left:  left_q,
    right: right_q
  };

  wire leaf_taken = leaf_valid_o && leaf_ready_i;

  always_ff @(posedge clk_i) begin
    state_q <= state_d;
    if (state_q == Left) left_q <= value;
    if (state_q == Right) right_q <= value;
    if (state_q == Lift) lifted_q <= left_q;
    if (advance && at_last_q) begin
      {last_q, height_q, has_lifted_q} <= {last_q >> 1, height_q + 1'b1, state_q == Lift};
      {position_q, at_last_q} <= {position_t'(0), last_q == 1};
    end else if (advance) begin
      {position_q, at_last_q} <= {position_q + 1'b1, position_q + 1'b1 == last_q};
    end
    if (leaf_taken) leaf_q <= leaf_q + index_t'(Stride);
    if (start_i) leaf_q <= first_i;
    if (leaf_taken || clear_i) {last_q, height_q, at_last_q} <= {LastEnd, 4'd0, 1'b0};
    if (clear_i) begin
      state_q <= Left;
      {position_q, has_lifted_q, leaf_q} <= '0;
      left_q   <= '0;
      right_q  <= '0;
      lifted_q <= '0;
    end
  end

  wlf_handshake_check #(.T(parent_req_t)) u_check (
    .clk_i, .off_i(clear_i), .valid_i(request_valid_o), .ready_i(request_ready_i),
    .data_i(request_o)
  );

endmodule
