// Requests WOTS+ chains in order, for a public key, a signature or its verification (RFC 8391,
// algorithms 4, 5 and 6). For a whole tree it goes through every leaf.
//
// A stored node reaches treehash as a chain of zero steps. That is how verification (algorithm 13)
// follows the WOTS+ chains with the authentication path, and how a subtree gets its leaves.
module wlf_wots import wlf_pkg::*; #(
  parameter int unsigned LogW      = 4,
  parameter bit          HasMerkle = 1'b0
) (
  input  logic       clk_i,
  input  logic       clear_i,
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

  localparam int unsigned Len = wots_len(LogW);
  localparam logic [7:0] LastStep = 8'(2 ** LogW - 1);

  typedef enum logic [1:0] {Idle, Prepare, Offer, Advance} state_e;

  state_e state_q, state_d;
  logic [7:0] index_q;  // of the chain; the path's nodes follow the last
  leaf_t leaf_q;

  wire builds = HasMerkle && plan_i.job == BuildTree;
  wire has_leaves = HasMerkle && plan_i.job == RootOfLeaves;
  wire signs = plan_i.job == WotsSign, verifies = plan_i.job == RootFromSig;
  wire fetches = verifies || has_leaves;
  wire has_digit = signs || verifies && !(HasMerkle && index_q >= 8'(Len));

  wire [7:0] last_index = 8'(Len - 1) + (HasMerkle && verifies ? 8'(plan_i.height) : '0);
  wire ends_leaf = has_leaves || index_q == last_index;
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

  wire [7:0] digit = digit_i & LastStep;

  always_comb begin
    chain_o = '{fresh: !fetches, index: index_q, stop: LastStep, dummy: LastStep, default: '0};
    if (HasMerkle) chain_o.leaf = builds ? leaf_q : plan_i.leaf;
    if (fetches) chain_o.start = has_digit ? digit : LastStep;
    if (signs && plan_i.isochronous) chain_o.dummy = digit;
    else if (signs) chain_o.stop = digit;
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
