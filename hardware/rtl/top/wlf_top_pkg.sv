// The types that the registers and the engine exchange.
package wlf_top_pkg;
  import wlf_pkg::*, wlf_codes_pkg::*;

  // It holds while the engine is busy, except `operands`, which holds only until it is captured.
  typedef struct packed {
    op_e          op;
    logic [2:0]   variant;
    logic [7:0]   index, start, stop;
    logic [23:0]  node_index;
    hash_e        hash;
    logic [4:0]   height;
    reservation_t reservation;
    base_adrs_t   base_adrs;
    value_t       pub_seed, sk_seed;
    operands_t    operands;
  } command_t;

  // What the bus writes in this cycle. The secrets have a bit for each word.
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
