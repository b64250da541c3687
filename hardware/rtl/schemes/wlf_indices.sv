// Splits SLH-DSA's digest into its indices (FIPS 205, algorithm 19), a bit at a time, and follows
// them through the trees of FORS and up the layers (algorithm 12).
module wlf_indices import wlf_pkg::*, wlf_scheme_pkg::*; (
  input  logic       clk_i,
  input  wipe_t      wipe_i,
  input  hypertree_t set_i,
  input  logic       write_i,
  input  logic [3:0] position_i,
  input  word_t      word_i,

  // Each of these is a pulse, while `ready_o`.
  input  logic       start_i,   // to the first tree of FORS
  input  logic       next_i,    // to its next tree
  input  logic       rewind_i,  // to its first again
  input  logic       climb_i,   // to the bottom layer, and from then on to the next
  output logic       ready_o,
  output logic       in_fors_o,
  output logic       is_last_o,  // the tree of FORS is, or else the layer
  output leaf_t      leaf_o,     // in FORS, counted through all its trees
  output base_adrs_t base_adrs_o,
  output logic       fault_o
);

  typedef enum logic [2:0] {Ready, TakeTree, TakeLeaf, Begin, TakeIndex, Shift} state_e;

  state_e state_q, state_d;
  logic [63:0] tree_q;
  logic [8:0] leaf_q, at_q;
  logic [6:0] left_q;  // the bits still to take or shift
  logic [5:0] count_q;  // FORS's tree, or the layer
  leaf_t index_q;
  word_t word;

  wlf_ram #(.Depth(16)) u_digest (
    .clk_i, .wipe_i, .write_i, .write_address_i(position_i), .data_i(word_i),
    .read_address_i(at_q[8:5]), .data_o(word)
  );

  wire unused_fields = ^set_i;
  wire next_bit = word[~at_q[4:0]];
  wire ends = left_q == 1;
  wire rewinds = rewind_i || state_q == TakeLeaf && ends;

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Ready: begin
        if (start_i) state_d = TakeTree;
        if (rewind_i || next_i && !is_last_o) state_d = Begin;
        if (climb_i && !in_fors_o) state_d = Shift;
      end
      TakeTree: if (ends) state_d = TakeLeaf;
      TakeLeaf: if (ends) state_d = Begin;
      Begin:    state_d = TakeIndex;
      default:  if (ends) state_d = Ready;
    endcase
    if (wipe_i.active) state_d = Ready;
  end

  wlf_state #(.T(state_e)) u_state (.clk_i, .d_i(state_d), .q_o(state_q), .fault_o);

  always_ff @(posedge clk_i) begin
    left_q <= left_q - 1'b1;
    if (state_q inside {TakeTree, TakeLeaf, TakeIndex}) at_q <= at_q + 1'b1;
    if (state_q == TakeTree) tree_q <= {tree_q[62:0], next_bit};
    if (state_q == TakeLeaf) leaf_q <= {leaf_q[7:0], next_bit};
    if (state_q == TakeIndex) index_q <= {index_q[$bits(leaf_t)-2:0], next_bit};
    if (state_q == Shift) tree_q <= tree_q >> 1;

    if (state_q == TakeTree && ends) {at_q, left_q} <= {set_i.leaf_at, 7'(set_i.height)};
    if (state_q == Begin) {index_q, left_q} <= {leaf_t'(count_q), 7'(set_i.a)};
    if (next_i && !is_last_o || climb_i) count_q <= count_q + 1'b1;
    if (rewinds) {at_q, count_q} <= '0;
    if (climb_i && in_fors_o) {in_fors_o, count_q} <= '0;
    if (climb_i && !in_fors_o) begin
      {leaf_q, left_q} <= {9'(tree_q) & 9'(leaf_mask(5'(set_i.height))), 7'(set_i.height)};
    end
    if (start_i || wipe_i.active) begin
      {in_fors_o, tree_q, leaf_q} <= {1'b1, 73'd0};
      {at_q, left_q} <= {set_i.tree_at, set_i.tree_bits};
    end
  end

  assign ready_o     = state_q == Ready;
  assign is_last_o   = count_q + 1'b1 == (in_fors_o ? set_i.k : 6'(set_i.d));
  assign leaf_o      = in_fors_o ? index_q : leaf_t'(leaf_q);
  assign base_adrs_o = '{in_fors_o ? '0 : 32'(count_q), tree_q, in_fors_o ? 32'(leaf_q) : '0};

endmodule
