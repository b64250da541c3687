// The index guard holds the reservation [next, end). Only loading a key sets it, and each signature
// advances it by one. It has a parity bit, since a flipped bit could lead back to a used index.
//
// A key manager offers a reservation with its seed, from a rise of `offer_i` to its fall. Software
// may load that seed many times, but only the first load takes the offer's first index.
module wlf_index_guard import wlf_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config
) (
  input  logic         clk_i,
  input  logic         rst_ni,
  input  logic         clear_i,

  input  logic         load_i,
  input  logic         managed_i,     // the load takes the key manager's reservation
  input  reservation_t written_i,     // FIRST and END
  input  reservation_t offered_i,
  input  logic         offer_i,
  output logic         offer_open_o,  // a load can take the offer, or continue it

  input  logic         spend_i,
  input  logic [4:0]   height_i,
  output count_t       next_o,
  output logic         has_index_o,   // as it was a cycle ago
  output logic         fault_o
);

  typedef struct packed {
    logic   is_offered;  // the range is what remains of the current offer
    count_t next, end_;
  } state_t;

  state_t state_q, state_d;
  logic flipped, skips_q;

  // An offer is new until a load takes it. These two flags outlast zeroising, and both must agree.
  // An offer that is held through a reset may have been taken before it, and so is not new.
  logic new_q, taken_q;

  wire takes = load_i && managed_i;
  wire is_new = new_q && !taken_q;
  wire new_d = !offer_i || is_new && !takes;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {new_q, taken_q} <= 2'b01;
    else {new_q, taken_q} <= {new_d, !new_d};
  end

  assign offer_open_o = offer_i && (is_new || state_q.is_offered);

  wire in_tree = (next_o & ~index_mask(Config, height_i)) == 0;
  wire has_index = next_o < state_q.end_ && in_tree;

  always_comb begin
    state_d = state_q;
    if (spend_i && has_index) state_d.next = next_o + 1'b1;
    if (skips_q && next_o < written_i.first) state_d.next = written_i.first;
    if (load_i && !managed_i) state_d = {1'b0, written_i};
    if (takes && !state_q.is_offered) state_d = {is_new, offered_i};
    if (!offer_i) state_d.is_offered = 1'b0;
    if (clear_i) state_d = '0;
    {state_d.next, state_d.end_} &= {2{count_mask(Config)}};
  end

  wlf_state #(.T(state_t)) u_state (.clk_i, .d_i(state_d), .q_o(state_q), .fault_o(flipped));

  // With the key manager's reservation, FIRST can only skip indices.
  always_ff @(posedge clk_i) {skips_q, has_index_o} <= {takes, has_index};

  assign next_o  = state_q.next;
  assign fault_o = flipped || spend_i && !has_index;

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) begin
    if (spend_i) spends_a_reserved_index: assert (has_index);
    if (spend_i) nothing_overrides_a_spend: assert (!load_i && !skips_q);
    if (!load_i) never_goes_back: assert (state_d.next >= next_o);
  end
`endif

endmodule
