// The types that the parts of the `stream` design exchange.
package wlf_stream_pkg;
  import wlf_pkg::*;

  // ---- The unrolled SHA-256 ----

  // One compression, between two stages. Before stage s, the schedule has reached round s, e to h
  // have reached round s - 2, and a to d round s - 3.
  typedef struct packed {
    word_t [15:0] window;  // element i is W[s + i], but 14 and 15 are still partial sums
    word_t        wk;      // W + K, for the round after that of e
    word_t        e, f, g;
    word_t        h_wk, d_h_wk;
    word_t        t1, a, b, c;
  } stage_t;

  localparam int unsigned Stages = 64 + 2;

  // The cycles from a block to its digest. SHA-256 has its stages, the last round's a, and the sum.
  function automatic int unsigned latency_of(bit shake);
    return shake ? 24 : Stages + 2;
  endfunction

  // ---- Jobs ----

  typedef logic [23:0] index_t;

  // Each leaf or signature in flight has a context: a part of the lane's memory, with a place for
  // each chain's end and each node of the path. A parent takes the place of its left child.
  localparam int unsigned Contexts = 8;
  typedef logic [$clog2(Contexts)-1:0] context_t;

  function automatic int unsigned place_bits(int unsigned log_w);
    return $clog2(wots_len(log_w) + MaxHeight);
  endfunction

  typedef struct packed {
    context_t   context_;
    logic [7:0] place;
  } address_t;

  // The compression that a job is at. SHAKE has no PassPrefix or PassPadding.
  //   a chain:   [Secret, Padding], then for each step MaskLeft, Key, Prefix, Values
  //   a parent:  MaskLeft, MaskRight, Key, Prefix, Values, Padding
  typedef enum logic [3:0] {
    PassNone,
    PassPrfMidstate,     // the PRF's midstate
    PassSecretMidstate,  // PRF_keygen's midstate
    PassWait,            // the only pass of a chain of zero steps
    PassSecret,
    PassMaskLeft,
    PassMaskRight,
    PassKey,
    PassPrefix,          // the first block of F or H
    PassValues,
    PassPadding          // the third block of PRF_keygen or H
  } pass_e;

  // A chain goes by its own place. A parent in the L-tree goes by that of its right child, which
  // gives its height and its index. One in the Merkle tree goes by that of the path's node.
  typedef struct packed {
    pass_e      pass;
    adrs_type_t kind;
    index_t     leaf;
    address_t   at;
    logic [7:0] step, digit;
  } job_t;

  // What a lane is used for. It builds a tree unless it signs or verifies.
  typedef struct packed {
    logic       signs, verifies;
    logic [4:0] height;
  } mode_t;

  // The select lines of a job's two values. Each takes the XOR of the terms that are selected.
  typedef struct packed {
    struct packed {logic keep, digest, extra;} left, right;
    struct packed {logic stored, given, tree_left, tree_right;} extra;
  } select_t;

  // What is to be done with the value that a pass has ended in.
  typedef struct packed {
    logic     stores;     // at `at`
    logic     completes;  // the context's work
    logic     for_tree;
    address_t at;
  } outcome_t;

endpackage
