// One pipeline with its controllers. Of a subtree's leaves, it makes every `Lanes`th from `Lane`.
//
//   chains -> ring -> FIFO of ends -> L-tree -> FIFO of leaves
//                                     |    ^
//                                     ring -> FIFO of parents
module wlf_stream_lane import wlf_pkg::*, wlf_stream_pkg::*; #(
  parameter int unsigned Lane  = 0,
  parameter int unsigned Lanes = 1,
  parameter int unsigned LogW  = 4
) (
  input  logic        clk_i,
  input  wipe_t       wipe_i,
  input  value_t      pub_seed_i,
  input  value_t      sk_seed_i,
  input  base_adrs_t  base_adrs_i,
  input  index_t      span_i,  // the bits in which the subtree's leaves differ
  input  logic        start_i,

  output value_t      leaf_o,
  output logic        leaf_valid_o,
  input  logic        leaf_ready_i,

  // The Merkle tree's requests to the ring.
  input  parent_req_t tree_i,
  input  logic        tree_valid_i,
  output logic        tree_ready_o,
  output value_t      digest_o,
  output logic        tree_done_o
);

  localparam int unsigned Len = wots_len(LogW);

  // The FIFO of ends holds a ring full of chains, and about a leaf's that wait for the L-tree.
  localparam int unsigned EndBits = 7;
  // That of parents holds the longest row. Each is taken before one of the next row is requested.
  localparam int unsigned ParentBits = bits_for(Len / 2);
  // That of leaves covers the time in which the Merkle tree hashes a leaf's ancestors.
  localparam int unsigned LeafBits = 2;

  job_adrs_t chain;
  parent_req_t ltree;
  value_t chain_end, parent, leaf;
  logic precomputed, chain_valid, chain_ready, chain_done, ltree_valid, ltree_ready, ltree_done;
  logic end_valid, end_ready, parent_valid, parent_ready, leaf_valid, leaf_ready;
  logic ends_have_room, parents_have_room;

  wire index_t first = index_t'(base_adrs_i.leaf) | index_t'(Lane);
  wire has_leaves = (index_t'(Lane) & ~span_i) == 0;

  wlf_stream_chains #(.Len(Len), .Stride(Lanes), .Room(2 ** EndBits)) u_chains (
    .clk_i, .clear_i(wipe_i.active), .start_i(precomputed && has_leaves), .first_i(first), .span_i,
    .freed_i(end_valid && end_ready),
    .chain_o(chain), .chain_valid_o(chain_valid), .chain_ready_i(chain_ready)
  );

  wlf_stream_ring #(.LogW(LogW)) u_ring (
    .clk_i, .wipe_i, .pub_seed_i, .sk_seed_i, .base_adrs_i, .start_i, .precomputed_o(precomputed),
    .tree_i, .tree_valid_i, .tree_ready_o,
    .ltree_i(ltree), .ltree_valid_i(ltree_valid), .ltree_ready_o(ltree_ready),
    .chain_i(chain), .chain_valid_i(chain_valid), .chain_ready_o(chain_ready),
    .digest_o, .tree_done_o, .ltree_done_o(ltree_done), .chain_done_o(chain_done)
  );

  wlf_stream_fifo #(.AddrBits(EndBits)) u_ends (
    .clk_i, .wipe_i, .data_i(digest_o), .valid_i(chain_done), .ready_o(ends_have_room),
    .data_o(chain_end), .valid_o(end_valid), .ready_i(end_ready)
  );

  wlf_stream_fifo #(.AddrBits(ParentBits)) u_parents (
    .clk_i, .wipe_i, .data_i(digest_o), .valid_i(ltree_done), .ready_o(parents_have_room),
    .data_o(parent), .valid_o(parent_valid), .ready_i(parent_ready)
  );

  wlf_stream_ltree #(.Len(Len), .Stride(Lanes)) u_ltree (
    .clk_i, .clear_i(wipe_i.active), .start_i(precomputed), .first_i(first),
    .end_i(chain_end), .end_valid_i(end_valid), .end_ready_o(end_ready),
    .request_o(ltree), .request_valid_o(ltree_valid), .request_ready_i(ltree_ready),
    .parent_i(parent), .parent_valid_i(parent_valid), .parent_ready_o(parent_ready),
    .leaf_o(leaf), .leaf_valid_o(leaf_valid), .leaf_ready_i(leaf_ready)
  );

  wlf_stream_fifo #(.AddrBits(LeafBits)) u_leaves (
    .clk_i, .wipe_i, .data_i(leaf), .valid_i(leaf_valid), .ready_o(leaf_ready),
    .data_o(leaf_o), .valid_o(leaf_valid_o), .ready_i(leaf_ready_i)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!wipe_i.active) begin
    if (chain_done) no_end_is_lost: assert (ends_have_room);
    if (ltree_done) no_parent_is_lost: assert (parents_have_room);
  end
`else
  wire unused_room = ^{ends_have_room, parents_have_room};
`endif

endmodule
