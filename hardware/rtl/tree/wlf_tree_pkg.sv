// The types that the parts of the tree level exchange. They move whole values, a word at a time.
package wlf_tree_pkg;
  import wlf_pkg::*, wlf_codes_pkg::*;

  function automatic int unsigned buffer_words(int unsigned log_w);
    return 8 * (BUFFER_WOTS + wots_len(log_w) + MaxHeight);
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
    source_e    source;
    sink_e      sink;
    logic [7:0] value;  // in the buffer
    slot_t      slot;
    leaf_t      number;
  } move_t;

endpackage
