// A SHA-256 pipeline, closed into a ring of `Latency` + 1 slots. A job is a whole chain from its
// secret (RFC 8391, algorithm 2) or one RAND_HASH (algorithm 7). It keeps its slot, and makes one
// compression on each lap. The ring never stalls, so each job's result must already have room.
module wlf_stream_ring import wlf_pkg::*, wlf_sha256_pkg::*, wlf_stream_pkg::*; #(
  parameter int unsigned LogW = 4
) (
  input  logic        clk_i,
  input  wipe_t       wipe_i,
  input  value_t      pub_seed_i,
  input  value_t      sk_seed_i,
  input  base_adrs_t  base_adrs_i,
  input  logic        start_i,        // precomputes the two midstates
  output logic        precomputed_o,  // a pulse, after which jobs may come

  input  parent_req_t tree_i,
  input  logic        tree_valid_i,
  output logic        tree_ready_o,
  input  parent_req_t ltree_i,
  input  logic        ltree_valid_i,
  output logic        ltree_ready_o,
  input  job_adrs_t   chain_i,
  input  logic        chain_valid_i,
  output logic        chain_ready_o,

  output value_t      digest_o,  // secret, unless one of these says that it is a job's result:
  output logic        tree_done_o,
  output logic        ltree_done_o,
  output logic        chain_done_o
);

  // SHA-256's padding, for messages of three and of four values.
  localparam value_t Padding = {1'b1, 255'd0};
  localparam value_t ShortEnd = Padding | 256'd768;
  localparam value_t LongEnd = 256'd1024;

  job_adrs_t adrs;
  select_t select;
  value_t  prf_state_q, secret_state_q, state_q, first_q, second_q, left_q, right_q, left, right;

  wlf_stream_sequencer #(.LogW(LogW)) u_sequencer (
    .clk_i, .clear_i(wipe_i.active), .start_i,
    .tree_i(tree_i.adrs), .tree_valid_i, .ltree_i(ltree_i.adrs), .ltree_valid_i,
    .chain_i, .chain_valid_i, .chain_ready_o,
    .adrs_o(adrs), .select_o(select), .tree_done_o, .ltree_done_o, .chain_done_o
  );

  assign {tree_ready_o, ltree_ready_o} = {select.load.tree, select.load.ltree};
  assign precomputed_o = select.cache.secret;

  wire unused_leaf = ^base_adrs_i.leaf;
  wire value_t address = {
    base_adrs_i.layer, base_adrs_i.tree, 32'(adrs.kind), 32'(adrs.leaf),
    32'(adrs.major), 32'(adrs.minor), 32'(select.key_and_mask)
  };

  function automatic value_t when(logic chosen, value_t value);
    return chosen ? value : '0;
  endfunction

  always_ff @(posedge clk_i) begin
    state_q <= when(select.state.initial_state, InitialState) | when(select.state.digest, digest_o)
             | when(select.state.prf, prf_state_q) | when(select.state.secret, secret_state_q);

    first_q <= when(select.first.address, address) | when(select.first.pub_seed, pub_seed_i)
             | when(select.first.left, left) | when(select.first.prefix, 256'(select.fn))
             | when(select.first.padding, Padding);

    second_q <= when(select.second.address, address) | when(select.second.pub_seed, pub_seed_i)
              | when(select.second.sk_seed, sk_seed_i) | when(select.second.digest, digest_o)
              | when(select.second.right, right) | when(select.second.short_end, ShortEnd)
              | when(select.second.long_end, LongEnd);

    left_q <= when(select.left.keep, left) ^ when(select.left.digest, digest_o)
            | when(select.load.ltree, ltree_i.left) | when(select.load.tree, tree_i.left);

    right_q <= when(select.right.keep, right) ^ when(select.right.digest, digest_o)
             | when(select.load.ltree, ltree_i.right) | when(select.load.tree, tree_i.right);

    if (select.cache.prf || wipe_i.active) prf_state_q <= digest_o;
    if (select.cache.secret || wipe_i.active) secret_state_q <= digest_o;
  end

  wlf_stream_sha256 u_sha256 (
    .clk_i, .wipe_i, .state_i(state_q), .block_i({first_q, second_q}), .digest_o
  );

  // A job's values go round beside its block.
  wlf_stream_delay #(.Cycles(Latency)) u_left (.clk_i, .wipe_i, .d_i(left_q), .q_o(left));
  wlf_stream_delay #(.Cycles(Latency)) u_right (.clk_i, .wipe_i, .d_i(right_q), .q_o(right));

endmodule
