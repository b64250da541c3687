// What the registers and the engine tell each other.
package wlf_top_pkg;
  import wlf_pkg::*, wlf_codes_pkg::*;

  // All but `operands` stays still while the engine is busy, and that too while it is capturing.
  typedef struct packed {
    op_e          op;
    logic [2:0]   variant;
    logic [7:0]   index, start, stop;
    logic [23:0]  node_index;
    hash_e        hash;
    logic [4:0]   height;
    reservation_t reservation;
    place_t       place;
    value_t       pub_seed, sk_seed;
    operands_t    operands;
  } command_t;

  // What the bus writes in this cycle. The secrets go by word.
  typedef struct packed {
    logic       pub_seed;
    logic [7:0] sk_seed, key;
  } written_t;

  // Bits of VARIANT.
  localparam int unsigned Sideload = $clog2(LOAD_SIDELOAD), Guarded = $clog2(LOAD_GUARDED);
  localparam int unsigned Isochronous = $clog2(LOAD_ISOCHRONOUS);
  localparam int unsigned Layer = $clog2(OPERATION_ONE_LAYER);

  typedef struct packed {
    logic   busy, has_pub_seed, has_sk_seed, listens, guarded;
    count_t next;
    leaf_t  progress;
    word_t  verdict;
  } status_t;

endpackage
