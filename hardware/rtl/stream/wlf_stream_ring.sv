// A SHA-256 pipeline, closed into a ring of `Latency` + 1 slots. A job, which is a whole chain from
// its secret or the parent of two nodes, keeps its slot and makes one compression on each lap.
//
// The ring never stalls, so whoever asks for a job must have room for its result.
module wlf_stream_ring import wlf_pkg::*, wlf_sha256_pkg::*, wlf_stream_pkg::*; #(
  parameter int unsigned LogW = 4
) (
  input  logic        clk_i,
  input  wipe_t       wipe_i,
  input  value_t      pub_seed_i,
  input  value_t      sk_seed_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  place_t      place_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic        start_i,   // derives the cached first blocks
  output logic        primed_o,  // a pulse, after which jobs may come

  input  parent_req_t tree_i,
  input  logic        tree_valid_i,
  output logic        tree_ready_o,
  input  parent_req_t ltree_i,
  input  logic        ltree_valid_i,
  output logic        ltree_ready_o,
  input  name_t       chain_i,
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

  name_t name;
  steer_t steer;
  value_t prf_state_q, secret_state_q, state_q, first_q, second_q, left_q, right_q, left, right;

  wlf_stream_sequencer #(.LogW(LogW)) u_sequencer (
    .clk_i, .clear_i(wipe_i.active), .start_i,
    .tree_i(tree_i.name), .tree_valid_i, .ltree_i(ltree_i.name), .ltree_valid_i,
    .chain_i, .chain_valid_i, .chain_ready_o,
    .name_o(name), .steer_o(steer), .tree_done_o, .ltree_done_o, .chain_done_o
  );

  assign {tree_ready_o, ltree_ready_o} = {steer.load.tree, steer.load.ltree};
  assign primed_o = steer.cache.secret;

  wire value_t address = {
    place_i.layer, place_i.tree, 32'(name.kind), 32'(name.leaf), 32'(name.major), 32'(name.minor),
    32'(steer.key_and_mask)
  };

  function automatic value_t when(logic chosen, value_t value);
    return chosen ? value : '0;
  endfunction

  always_ff @(posedge clk_i) begin
    state_q <= when(steer.state.initial_state, InitialState) | when(steer.state.digest, digest_o)
             | when(steer.state.prf, prf_state_q) | when(steer.state.secret, secret_state_q);

    first_q <= when(steer.first.address, address) | when(steer.first.pub_seed, pub_seed_i)
             | when(steer.first.left, left) | when(steer.first.prefix, 256'(steer.fn))
             | when(steer.first.padding, Padding);

    second_q <= when(steer.second.address, address) | when(steer.second.pub_seed, pub_seed_i)
              | when(steer.second.sk_seed, sk_seed_i) | when(steer.second.digest, digest_o)
              | when(steer.second.right, right) | when(steer.second.short_end, ShortEnd)
              | when(steer.second.long_end, LongEnd);

    left_q <= when(steer.left.keep, left) ^ when(steer.left.digest, digest_o)
            | when(steer.load.ltree, ltree_i.left) | when(steer.load.tree, tree_i.left);

    right_q <= when(steer.right.keep, right) ^ when(steer.right.digest, digest_o)
             | when(steer.load.ltree, ltree_i.right) | when(steer.load.tree, tree_i.right);

    if (steer.cache.prf || wipe_i.active) prf_state_q <= digest_o;
    if (steer.cache.secret || wipe_i.active) secret_state_q <= digest_o;
  end

  wlf_stream_sha256 u_sha256 (
    .clk_i, .wipe_i, .state_i(state_q), .block_i({first_q, second_q}), .digest_o
  );

  // A job's values go round beside its block.
  wlf_stream_delay #(.Cycles(Latency)) u_left (.clk_i, .wipe_i, .d_i(left_q), .q_o(left));
  wlf_stream_delay #(.Cycles(Latency)) u_right (.clk_i, .wipe_i, .d_i(right_q), .q_o(right));

endmodule
