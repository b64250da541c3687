// One ring with its memory. It works on several leaves or signatures at once, each in a context.
// They may be complete in any order, but are read in the order in which they came.
module wlf_stream_lane import wlf_pkg::*, wlf_stream_pkg::*; #(
  parameter int unsigned LogW  = 4,
  parameter bit          Shake = 1'b0
) (
  input  logic        clk_i,
  input  wipe_t       wipe_i,
  input  sweep_t      sweep_i,
  input  hash_e       hash_i,
  input  mode_t       mode_i,
  input  value_t      pub_seed_i,
  input  value_t      sk_seed_i,
  input  base_adrs_t  base_adrs_i,
  input  logic        precompute_i,
  output logic        precomputed_o,
  input  logic        start_i,        // the next context is the first

  output logic        has_room_o,     // for a new context
  input  job_t        chain_i,        // its context is not filled in
  input  logic        is_last_i,      // of its context
  input  value_t      given_i,
  output logic        chain_ready_o,

  // A value of the oldest context: once that is complete, or at any time with `peeks_i`. The ring
  // comes first, so `valid_o` may fall and rise again.
  input  logic [7:0]  place_i,
  input  logic        peeks_i,
  output value_t      value_o,
  output logic        valid_o,
  input  logic        frees_i,

  // The Merkle tree's requests, when a tree is built.
  input  job_t        tree_i,
  input  value_t      tree_left_i,
  input  value_t      tree_right_i,
  output logic        tree_ready_o,
  output value_t      parent_o,
  output logic        parent_valid_o
);

  localparam int unsigned PlaceBits = place_bits(LogW), AddrBits = $bits(context_t) + PlaceBits;

  logic [$bits(context_t):0] newest_q, oldest_q;
  logic [Contexts-1:0] complete_q;
  job_t chain;
  outcome_t outcome;
  address_t child_at;
  logic reads_child;

  wire context_t oldest = context_t'(oldest_q);
  wire unused_sweep = ^sweep_i;

  assign has_room_o = newest_q != {!oldest_q[$bits(context_t)], oldest};

  always_comb begin
    chain = chain_i;
    chain.at.context_ = context_t'(newest_q);
    if (!has_room_o) chain.pass = PassNone;
  end

  wlf_stream_ring #(.LogW(LogW), .Shake(Shake)) u_ring (
    .chain_i(chain), .reads_o(reads_child), .read_at_o(child_at), .stored_i(value_o),
    .outcome_o(outcome), .value_o(parent_o), .*
  );

  assign parent_valid_o = outcome.for_tree;

  function automatic logic [AddrBits-1:0] row_of(address_t at);
    logic unused_bits = ^at;
    return {at.context_, at.place[PlaceBits-1:0]};
  endfunction

  wire address_t wanted = '{oldest, place_i};

  // Zeroising sweeps this memory only once, and begins while the ring still gives secrets.
  wlf_stream_memory #(.T(value_t), .AddrBits(AddrBits)) u_memory (
    .clk_i, .wipes_i(wipe_i.active), .sweep_i(AddrBits'(sweep_i)),
    .write_i(outcome.stores), .write_address_i(row_of(outcome.at)),
    .data_i(wipe_i.active ? '0 : parent_o),
    .read_address_i(row_of(reads_child ? child_at : wanted)), .data_o(value_o)
  );

  struct packed {
    logic     valid;
    address_t at;
  } [1:0] reads_q;

  assign valid_o = reads_q[1] == {1'b1, wanted};

  always_ff @(posedge clk_i) begin
    reads_q <= {reads_q[0], !reads_child && (peeks_i || complete_q[oldest]), wanted};
    if (chain_ready_o && is_last_i) newest_q <= newest_q + 1'b1;
    if (outcome.completes) complete_q[outcome.at.context_] <= 1'b1;
    if (frees_i) {complete_q[oldest], oldest_q} <= {1'b0, oldest_q + 1'b1};
    if (start_i || wipe_i.active) {newest_q, oldest_q, complete_q, reads_q} <= '0;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!wipe_i.active) begin
    if (outcome.completes) completes_once: assert (!complete_q[outcome.at.context_]);
    if (frees_i) frees_what_is_complete: assert (complete_q[oldest]);
  end
`endif

endmodule
