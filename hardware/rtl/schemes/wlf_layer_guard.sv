// Lets a guarded key sign a digest, where the index guard alone serves only whole messages.
//
// A reservation lies in the one bottom tree that TREE named as it was loaded. A signature there
// must be at NEXT, and spends it. A key that was loaded with SCHEME.LINKS may also sign in the
// layers above, where no index is spent. A key manager's reservation is in tree 0, with no links.
module wlf_layer_guard import wlf_pkg::*, wlf_codes_pkg::*, wlf_scheme_pkg::*; (
  input  logic       clk_i,
  input  logic       clear_i,
  input  set_t       set_i,
  input  base_adrs_t base_adrs_i,
  input  logic       load_i,
  input  logic       managed_i,
  input  count_t     next_i,
  input  logic       has_index_i,
  output logic       is_first_tree_o,
  output logic       spends_o,
  output cause_e     refusal_o,  // as of a cycle ago
  output logic       fault_o
);

  typedef struct packed {
    logic        links;
    logic [63:0] tree;
  } state_t;

  state_t state_q, state_d;
  logic is_next_q;

  always_comb begin
    state_d = state_q;
    if (load_i) state_d = '{set_i.links, base_adrs_i.tree};
    if (load_i && managed_i || clear_i) state_d = '0;
  end

  wlf_state #(.T(state_t)) u_state (.clk_i, .d_i(state_d), .q_o(state_q), .fault_o);

  wire unused_fields = ^set_i;

  always_ff @(posedge clk_i) begin
    spends_o  <= base_adrs_i.layer == 0;
    is_next_q <= base_adrs_i.tree == state_q.tree && base_adrs_i.leaf == 32'(next_i);
  end

  assign is_first_tree_o = state_q.tree == 0;
  assign refusal_o = set_i.slh_dsa || !spends_o && !state_q.links ? CAUSE_GUARDED
                   : spends_o && !(is_next_q && has_index_i) ? CAUSE_NO_INDEX : CAUSE_NONE;

endmodule
