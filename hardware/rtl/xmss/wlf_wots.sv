// Requests WOTS+ chains in order, for a public key, a signature or its verification (RFC 8391,
// algorithms 4, 5 and 6). For a whole tree it goes through every leaf.
//
// Verification (algorithm 13) reuses the treehash stack for the authentication path. Each sibling
// enters as a chain of zero steps. Left siblings must be on the stack before the leaf is computed,
// so the path is sent twice: all of it before the WOTS+ chains, and its right siblings after them.
module wlf_wots import wlf_pkg::*; #(
  parameter int unsigned LogW      = 4,
  parameter bit          HasMerkle = 1'b0
) (
  input  logic       clk_i,
  input  logic       clear_i,
  input  plan_t      plan_i,
  input  logic       start_i,

  input  logic [7:0] digit_i,
  input  logic       digit_valid_i,
  output logic       digit_ready_o,
  output logic [7:0] fetch_o,        // which value of the signature the next chain needs
  output logic       fetch_valid_o,
  input  logic       fetched_i,

  output chain_req_t chain_o,        // its `value` is not filled in
  output logic       chain_valid_o,
  input  logic       chain_ready_i,
  output logic       fault_o
);

  localparam int unsigned Len = wots_len(LogW);
  localparam logic [7:0] LastStep = 8'(2 ** LogW - 1);

  typedef enum logic [1:0] {Idle, Prepare, Offer, Advance} step_e;
  typedef enum logic [1:0] {Chains, AllSiblings, RightSiblings} part_e;

  typedef struct packed {
    step_e step;
    part_e part;
  } state_t;

  state_t state_q, state_d;
  logic [7:0] index_q;
  leaf_t leaf_q;
  logic restarts;

  wire treehash_op_e job = HasMerkle ? plan_i.job : GenLeaf;
  wire part_e part = HasMerkle ? state_q.part : Chains;
  wire has_digit = part == Chains && job inside {WotsSign, RootFromSig};
  wire past_path = part != Chains && index_q[4:0] == plan_i.height;
  wire skips = part == RightSiblings && 1'(plan_i.leaf >> index_q[4:0]);
  wire last_leaf = job != BuildTree || (leaf_q | ~leaf_mask(plan_i.height)) == '1;

  always_comb begin
    {state_d, restarts} = {state_q.step, part, 1'b0};
    unique case (state_q.step)
      Idle: if (start_i) state_d = '{Prepare, job == RootFromSig ? AllSiblings : Chains};
      Prepare: begin
        if (past_path) {state_d, restarts} = {part == AllSiblings ? Prepare : Idle, Chains, 1'b1};
        else if (skips) state_d.step = Advance;
        else if (job == RootFromSig ? fetched_i : !has_digit || digit_valid_i) state_d.step = Offer;
      end
      Offer: if (chain_ready_i) state_d.step = Advance;
      default: begin
        restarts = part == Chains && index_q == 8'(Len - 1);
        state_d.step = restarts && job != RootFromSig && last_leaf ? Idle : Prepare;
        if (restarts && job == RootFromSig) state_d.part = RightSiblings;
      end
    endcase
    if (clear_i) state_d = '0;
  end

  wlf_state #(.T(state_t), .Checked(HasMerkle)) u_state (
    .clk_i, .d_i(state_d), .q_o(state_q), .fault_o
  );

  always_ff @(posedge clk_i) begin
    if (state_q.step == Advance) index_q <= index_q + 1'b1;
    if (restarts || clear_i) index_q <= '0;
    if (restarts && job == BuildTree) leaf_q <= leaf_q + 1'b1;
    if (state_q.step == Idle) leaf_q <= '0;
  end

  wire [7:0] rest = LastStep & ~digit_i;

  always_comb begin
    chain_o = '{fresh: job != RootFromSig, index: index_q, default: '0};
    if (HasMerkle) chain_o.leaf = job == BuildTree ? leaf_q : plan_i.leaf;
    if (part == Chains) chain_o.steps = LastStep;
    if (has_digit && job == RootFromSig) {chain_o.start, chain_o.steps} = {digit_i, rest};
    if (job == WotsSign && plan_i.isochronous) chain_o.dummy = rest;
    else if (job == WotsSign) chain_o.steps = digit_i;
  end

  assign chain_valid_o = state_q.step == Offer;
  assign digit_ready_o = state_q.step == Advance && has_digit;
  assign fetch_o       = index_q + (part == Chains ? '0 : 8'(Len));
  assign fetch_valid_o = state_q.step == Prepare && job == RootFromSig && !past_path && !skips
                      && (!has_digit || digit_valid_i);

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) begin
    if (start_i) starts_while_idle: assert (state_q.step == Idle);
    if (fetched_i) the_value_was_requested: assert (fetch_valid_o);
    if (chain_valid_o && has_digit) the_digit_holds: assert (digit_valid_i);
  end
`endif

endmodule
