// The states of one slot of wlf_thash.
//
// A chain step and a node are the same computation: derive a key by PRF, XOR a derived bitmask into
// each value, and hash. A node has two values, and a chain repeats. A slot issues, in this order:
//
//   node                             Key  LeftMask Mask Hash
//   chain                   [Secret] Key  Mask Hash NextKey  Mask Hash NextKey  ...  Mask Hash
//   chain with `EarlyKeys`  [Secret] Key  Mask NextKey Hash  Mask NextKey Hash  ...  Mask Hash
//
// LMS and SLH-DSA have neither keys nor bitmasks, so each phase after Secret is a Hash.
//
// A node's slot is allocated by its address, and starts blank. Its children are XORed in later.
//
// Only Hash waits for replies. An early key keeps a lone hash core busy meanwhile, at the cost of a
// second bank of keys. A step's result and the next bitmask are XORed together in whichever order
// they arrive. A dummy step does the same work, but its results go to `left`, which no chain has.
package wlf_thash_pkg;
  import wlf_pkg::*;

  typedef enum logic [2:0] {Free, Secret, Key, LeftMask, Mask, NextKey, Hash, Finish} phase_e;

  // Where a reply goes. Early keys alternate between two banks.
  typedef enum logic [1:0] {ToKey0, ToKey1, ToLeft, ToRight} target_e;

  typedef logic [3:0] index_t;  // of a slot

  typedef struct packed {
    phase_e     phase;
    logic       key_bank;     // of this step's key
    logic [1:0] keys_owed;    // a flag for each bank
    logic [1:0] values_owed;  // replies still to come for `left` and `right`
    logic [1:0] blank;        // `right` or `left` holds nothing, so the next value replaces it
  } slot_t;

  typedef struct packed {
    adrs_type_t  kind;
    leaf_t       leaf;
    logic [8:0]  major;  // the chain, or the height
    logic [23:0] minor;  // the step, or the index
    logic [7:0]  stop, dummy;
  } job_t;

  // A keyed hash that a slot has asked for.
  typedef struct packed {
    logic    valid;
    index_t  index;
    target_e target;
    phase_e  next_phase;
    logic    hashes;
  } issue_t;

  // A value that goes into a slot or out of it.
  typedef enum logic [2:0] {
    Nothing, LoadChain, NoteNode, FillLeft, FillRight, Reply, Retire
  } action_e;

  typedef struct packed {
    action_e action;
    index_t  index;
    target_e target;
  } move_t;

  function automatic logic can_issue(slot_t s);
    logic unused_fields = ^s;
    if (s.phase == Hash) return s.values_owed == 0 && !s.keys_owed[s.key_bank];
    return !(s.phase inside {Free, Finish});
  endfunction

  function automatic logic is_finished(slot_t s);
    logic unused_fields = ^s;
    return s.phase == Finish && s.values_owed == 0;
  endfunction

  function automatic logic is_key(target_e target);
    return target inside {ToKey0, ToKey1};
  endfunction

endpackage
