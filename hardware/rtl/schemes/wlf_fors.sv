// Requests the chains of FORS, as wlf_wots does those of a one-time key: one secret (FIPS 205,
// algorithm 14), a subtree's leaves (algorithm 15), or the key from a signature (algorithm 17).
//
// For the last, each tree's values go to wlf_fold as chains of no steps, and one chain then climbs
// that tree. So several trees are climbed at once. `plan_i.leaf` is the index in the present one.
module wlf_fors import wlf_pkg::*, wlf_scheme_pkg::*; (
  input  logic       clk_i,
  input  logic       clear_i,
  input  set_t       set_i,
  input  plan_t      plan_i,
  input  logic       start_i,
  input  logic       index_valid_i,
  output logic       index_ready_o,
  output logic       fetch_valid_o,
  input  logic       fetched_i,
  output chain_req_t chain_o,
  output logic       chain_valid_o,
  input  logic       chain_ready_i,
  output logic       fault_o
);

  typedef enum logic [1:0] {Idle, Prepare, Offer, Advance} state_e;

  state_e state_q, state_d;
  logic [12:0] count_q;  // of leaves, or of trees
  logic [4:0] value_q;   // of this tree's, the ones that have been fetched

  wire unused_fields = ^{set_i, plan_i};
  wire verifies = plan_i.job == RootFromSig, builds = plan_i.job == RootOfLeaves;
  wire has_roots = verifies && count_q[5:0] == set_i.hypertree.k;
  wire fetches = verifies && !has_roots && value_q <= 5'(set_i.hypertree.a);
  wire is_last_leaf = (leaf_t'(count_q) | ~leaf_mask(plan_i.height)) == '1;
  wire is_last = verifies ? has_roots : !builds || is_last_leaf;

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Idle:    if (start_i) state_d = Prepare;
      Prepare: if (fetches ? fetched_i : index_valid_i) state_d = Offer;
      Offer:   if (chain_ready_i) state_d = Advance;
      default: state_d = is_last ? Idle : Prepare;
    endcase
    if (clear_i) state_d = Idle;
  end

  wlf_state #(.T(state_e)) u_state (.clk_i, .d_i(state_d), .q_o(state_q), .fault_o);

  always_ff @(posedge clk_i) begin
    if (state_q == Advance && fetches) value_q <= value_q + 1'b1;
    if (state_q == Advance && !fetches) {count_q, value_q} <= {count_q + 1'b1, 5'd0};
    if (state_q == Idle) {count_q, value_q} <= '0;
  end

  wire [7:0] step = 8'(value_q + 5'(LeafStep));

  always_comb begin
    chain_o = '{kind: AdrsFors, leaf: plan_i.leaf, fresh: !verifies, stop: 8'(builds), default: '0};
    if (builds) chain_o.leaf |= leaf_t'(count_q);
    if (verifies) {chain_o.start, chain_o.stop} = {fetches ? step : LeafStep, step};
    if (verifies) chain_o.index = 9'(count_q[2:0]);
    if (has_roots) {chain_o.kind, chain_o.stop} = {AdrsForsRoots, FirstClimb};
  end

  assign chain_valid_o = state_q == Offer;
  assign fetch_valid_o = state_q == Prepare && fetches;
  assign index_ready_o = state_q == Advance && verifies && !fetches;

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) begin
    if (start_i) starts_while_idle: assert (state_q == Idle);
    if (chain_valid_o && !fetches) the_index_holds: assert (index_valid_i);
  end
`endif

endmodule
