// What the registers and the engine tell each other.
package wlf_top_pkg;
  import wlf_pkg::*;

  typedef wlf_regs_pkg::op_e_e op_e;
  typedef wlf_regs_pkg::cause_e_e cause_e;

  // All but `operands` stays still while the engine is busy, and that too while it is capturing.
  typedef struct packed {
    op_e         op;
    logic [2:0]  variant;
    logic [7:0]  index, start, stop;
    logic [23:0] node_index;
    place_t      place;
    value_t      pub_seed, sk_seed;
    operands_t   operands;
  } command_t;

  function automatic word_t swap_bytes(word_t x);
    return {x[7:0], x[15:8], x[23:16], x[31:24]};
  endfunction

endpackage
