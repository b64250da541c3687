// Requests WOTS+ chains in order, for a public key, a signature or its verification (RFC 8391,
// algorithms 4, 5 and 6). For a whole tree it goes through every leaf.
//
// A stored node reaches treehash as a chain of zero steps. That is how verification (algorithm 13)
// follows the WOTS+ chains with the authentication path, and how a subtree gets its leaves.
//
// In LMS and SLH-DSA one more chain follows, which hashes the ends and climbs the path.
module wlf_wots import wlf_pkg::*, wlf_scheme_pkg::*; #(
  parameter bit HasMerkle = 1'b0,
  parameter bit Wide      = 1'b0  // a signature may have more than 256 values
) (
  input  logic       clk_i,
  input  logic       clear_i,
  input  set_t       set_i,
  input  plan_t      plan_i,
  input  logic       start_i,

  output logic       wants_digit_o,
  input  logic [7:0] digit_i,
  input  logic       digit_valid_i,
  output logic       digit_ready_o,
  output leaf_t      fetch_o,        // the signature's value, or the leaf, that comes next
  output logic       fetch_valid_o,
  input  logic       fetched_i,

  output chain_req_t chain_o,
  output logic       chain_valid_o,
  input  logic       chain_ready_i,
  output logic       fault_o
);

  typedef logic [7+32'(Wide):0] index_t;
  typedef enum logic [1:0] {Idle, Prepare, Offer, Advance} state_e;

  state_e state_q, state_d;
  index_t index_q;  // of the chain; the path's nodes follow the last
  leaf_t leaf_q;

  wire is_subtree = HasMerkle && plan_i.job == RootOfLeaves;
  wire builds = HasMerkle && plan_i.job == BuildTree || is_subtree && set_i.prefixed;
  wire has_leaves = is_subtree && !set_i.prefixed;
  wire signs = plan_i.job == WotsSign, verifies = plan_i.job == RootFromSig;
  wire folds = set_i.prefixed && !signs;
  wire unused_fields = ^{set_i, plan_i};

  wire index_t len = index_t'(set_i.len);
  wire [4:0] climbs = HasMerkle && verifies ? plan_i.height : '0;
  wire index_t last_index = len - index_t'(!folds) + index_t'(climbs);
  wire is_past_chains = (HasMerkle || folds) && index_q >= len;
  wire ends_leaf = has_leaves || index_q == last_index;
  wire fetches = (verifies || has_leaves) && !(folds && ends_leaf);
  wire has_digit = signs || verifies && !is_past_chains;
  wire last_leaf = !builds && !has_leaves || (leaf_q | ~leaf_mask(plan_i.height)) == '1;

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Idle:    if (start_i) state_d = Prepare;
      Prepare: if (fetches ? fetched_i : !has_digit || digit_valid_i) state_d = Offer;
      Offer:   if (chain_ready_i) state_d = Advance;
      default: state_d = ends_leaf && last_leaf ? Idle : Prepare;
    endcase
    if (clear_i) state_d = Idle;
  end

  wlf_state #(.T(state_e), .Checked(HasMerkle)) u_state (
    .clk_i, .d_i(state_d), .q_o(state_q), .fault_o
  );

  always_ff @(posedge clk_i) begin
    if (state_q == Advance) index_q <= ends_leaf ? '0 : index_q + 1'b1;
    if (state_q == Advance && ends_leaf && (builds || has_leaves)) leaf_q <= leaf_q + 1'b1;
    if (state_q == Idle) {index_q, leaf_q} <= '0;
  end

  wire [7:0] top = last_step(set_i), digit = digit_i & top;
  wire [4:0] step = 5'(index_q) - 5'(len) + 5'(FirstClimb);

  always_comb begin
    chain_o = '{fresh: !fetches, index: 9'(index_q), stop: top, dummy: top, default: '0};
    if (HasMerkle) chain_o.leaf = builds ? leaf_q : plan_i.leaf;
    if (builds && set_i.prefixed) chain_o.leaf |= plan_i.leaf;
    if (fetches) chain_o.start = has_digit ? digit : top;
    if (signs && plan_i.isochronous) chain_o.dummy = digit;
    else if (signs) chain_o.stop = digit;
    if (folds && is_past_chains) begin
      {chain_o.kind, chain_o.fresh, chain_o.index} = {AdrsTree, 10'd0};
      {chain_o.start, chain_o.stop} = {2{8'(step)}};
      if (ends_leaf) chain_o.start = set_i.lms ? '0 : LeafStep;
    end
  end

  assign chain_valid_o = state_q == Offer;
  assign wants_digit_o = state_q == Prepare && has_digit && !digit_valid_i;
  assign digit_ready_o = state_q == Advance;
  assign fetch_o       = has_leaves ? plan_i.leaf | leaf_q : leaf_t'(index_q);
  assign fetch_valid_o = state_q == Prepare && fetches && !wants_digit_o;

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) begin
    if (start_i) starts_while_idle: assert (state_q == Idle);
    if (fetched_i) the_value_was_requested: assert (fetch_valid_o);
    if (chain_valid_o && has_digit) the_digit_holds: assert (digit_valid_i);
  end
`endif

endmodule
