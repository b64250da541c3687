// An unrolled hash, closed into a ring with a slot for each cycle of its latency. A job is a chain
// (RFC 8391, algorithm 2) or one RAND_HASH (algorithm 7). It keeps its slot, and makes one
// compression on each lap. The ring never stalls.
module wlf_stream_ring import wlf_pkg::*, wlf_stream_pkg::*; #(
  parameter int unsigned LogW  = 4,
  parameter bit          Shake = 1'b0
) (
  input  logic       clk_i,
  input  wipe_t      wipe_i,
  input  hash_e      hash_i,
  input  mode_t      mode_i,
  input  value_t     pub_seed_i,
  input  value_t     sk_seed_i,
  input  base_adrs_t base_adrs_i,
  input  logic       precompute_i,
  output logic       precomputed_o,  // a pulse, after which jobs may come

  input  job_t       tree_i,
  input  value_t     tree_left_i,
  input  value_t     tree_right_i,
  output logic       tree_ready_o,
  input  job_t       chain_i,
  input  value_t     given_i,
  output logic       chain_ready_o,

  output logic       reads_o,
  output address_t   read_at_o,
  input  value_t     stored_i,       // two cycles later
  output outcome_t   outcome_o,
  output value_t     value_o         // secret, unless the outcome has a use for it
);

  pass_e pass;
  logic is_chain;
  select_t select;
  outcome_t outcome;
  value_t adrs, digest, right_q, left, right;

  wlf_stream_sequencer #(.LogW(LogW), .Shake(Shake)) u_sequencer (
    .pass_o(pass), .is_chain_o(is_chain), .adrs_o(adrs), .select_o(select), .outcome_o(outcome), .*
  );

  if (Shake) begin : g_shake
    wlf_stream_shake_passes u_passes (
      .pass_i(pass), .is_chain_i(is_chain), .adrs_i(adrs), .left_i(left), .right_i(right),
      .digest_o(digest), .*
    );
    assign precomputed_o = precompute_i;
  end else begin : g_sha256
    wire unused_hash = ^hash_i;
    wlf_stream_sha256_passes u_passes (
      .pass_i(pass), .is_chain_i(is_chain), .adrs_i(adrs), .left_i(left), .right_i(right),
      .digest_o(digest), .*
    );
  end

  function automatic value_t when(logic chosen, value_t value);
    return chosen ? value : '0;
  endfunction

  wire value_t extra = when(select.extra.stored, stored_i) | when(select.extra.given, given_i)
      | when(select.extra.tree_left, tree_left_i) | when(select.extra.tree_right, tree_right_i);

  // A job's values go round beside its block.
  always_ff @(posedge clk_i) begin
    value_o <= when(select.left.keep, left) ^ when(select.left.digest, digest)
             ^ when(select.left.extra, extra);
    right_q <= when(select.right.keep, right) ^ when(select.right.digest, digest)
             ^ when(select.right.extra, extra);
    outcome_o <= outcome;
  end

  wlf_stream_delay #(.Cycles(latency_of(Shake))) u_left (.d_i(value_o), .q_o(left), .*);
  wlf_stream_delay #(.Cycles(latency_of(Shake))) u_right (.d_i(right_q), .q_o(right), .*);

  assign tree_ready_o = select.extra.tree_right;

endmodule
