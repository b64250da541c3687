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

  // From a block to its digest: the stages, the last round's a, and the final sum.
  localparam int unsigned Latency = Stages + 2;
  localparam int unsigned unused_in_other_designs = Latency;

  // ---- Jobs ----

  typedef logic [23:0] index_t;

  // The words of an address that differ between jobs.
  typedef struct packed {
    adrs_type_t kind;
    index_t     leaf;
    logic [7:0] major;  // the chain, or the height of the children
    index_t     minor;  // the step, or the index of the parent
  } job_adrs_t;

  typedef struct packed {
    job_adrs_t adrs;
    value_t    left;
    value_t    right;
  } parent_req_t;

  // The compression that a job is at.
  //   a chain:   Secret, Padding, then for each step MaskLeft, Key, Prefix, Values
  //   a parent:  MaskLeft, MaskRight, Key, Prefix, Values, Padding
  typedef enum logic [3:0] {
    PassNone,
    PassPrfMidstate,     // the PRF's midstate
    PassSecretMidstate,  // PRF_keygen's midstate
    PassSecret,
    PassMaskLeft,
    PassMaskRight,
    PassKey,
    PassPrefix,          // the first block of F or H
    PassValues,
    PassPadding          // the third block of PRF_keygen or H
  } pass_e;

  typedef struct packed {
    pass_e     pass;
    job_adrs_t adrs;
  } job_t;

  // The datapath's select lines for a job between two passes. Each register takes the OR of the
  // terms that are selected, so selecting none clears it.
  typedef struct packed {
    struct packed {logic initial_state, prf, secret, digest;} state;
    struct packed {logic address, pub_seed, left, prefix, padding;} first;
    struct packed {logic address, pub_seed, sk_seed, digest, right, short_end, long_end;} second;
    struct packed {logic keep, digest;} left, right;
    struct packed {logic ltree, tree;} load;   // both values, from that request
    struct packed {logic prf, secret;} cache;  // the digest is that cached state
    function_t  fn;
    logic [1:0] key_and_mask;
  } select_t;

endpackage
