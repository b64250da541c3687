// The types that the parts of the tree level exchange. They move whole values, a word at a time.
package wlf_tree_pkg;
  import wlf_pkg::*, wlf_codes_pkg::*;

  typedef logic [10:0] value_index_t;  // in the buffer

  localparam value_index_t WotsAt = BUFFER_WOTS;

  // A design that checks holds its longest signature whole, and after that a digest. SLH-DSA's are
  // those of 256f and, with SHA-256 alone, of 128f.
  function automatic int unsigned buffer_words(config_t c);
    int unsigned values = wots_len(c.log_w) + MaxHeight;
    if (has_check(c) && c.lms) values = wots_len(1) + LIMIT_LMS_HEIGHT;
    if (has_check(c) && c.slh_dsa) values = c.shake ? 1557 : 1067;
    return 8 * (BUFFER_WOTS + values + 32'(has_check(c)));
  endfunction

  // The nodes lie in heap order: the root in slot 1, and the children of slot i in 2i and 2i + 1.
  typedef logic [MaxHeight:0] slot_t;

  // The words that the bus can address. Fewer are stored if some levels are dropped.
  function automatic int unsigned node_words(config_t c);
    logic unused_fields = ^c;
    if (c.level == LevelStream) return 8 << $clog2(wots_len(c.log_w));  // a signature's chains
    return c.keygen || c.sign ? 16 << c.height : 0;
  endfunction

  function automatic logic is_dropped(config_t c, slot_t slot);
    return dropped_levels(c) > 0 && slot >> c.height == 0 && slot >> c.kept_levels - 1 != 0;
  endfunction

  // An access holds until it is acknowledged, and a read's word comes in that cycle.
  typedef struct packed {
    logic          valid, write;
    logic          nodes;  // else the buffer
    node_address_t address;
    word_t         data;
  } access_t;

  typedef enum logic [1:0] {FromNumber, FromBuffer, FromNodes, FromResult} source_e;
  typedef enum logic [2:0] {
    Nowhere, ToBuffer, ToNodes, ToOperand, ToMessage, ToDigits, ToLeaf, ToVerdict
  } sink_e;

  typedef struct packed {
    source_e      source;
    sink_e        sink;
    value_index_t value;
    slot_t        slot;
    leaf_t        number;
  } move_t;

  // What a state machine of this level asks of the mover, of the padding and of the leaf level.
  typedef struct packed {
    move_t move;
    plan_t plan;
    logic  hashes;    // a message is being hashed
    logic  holds;     // the leaf level is at work, and its last output stays the result
    logic  releases;  // that output has been used
    logic  start, fetched;
    logic  restarts;  // the digits
    logic  awaits;    // the bus gives the values that the leaf level fetches
  } drive_t;

  // The job that builds the node of the plan's path at this height.
  function automatic plan_t sibling_plan(plan_t plan, logic [4:0] height);
    {plan.job, plan.height} = {RootOfLeaves, height};
    plan.leaf = plan.leaf & ~leaf_mask(height) ^ leaf_t'(1) << height;
    return plan;
  endfunction

endpackage
