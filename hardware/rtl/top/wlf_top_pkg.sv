// The types that the registers and the engine exchange.
package wlf_top_pkg;
  import wlf_pkg::*, wlf_codes_pkg::*, wlf_scheme_pkg::*;

  // It holds while the engine is busy.
  typedef struct packed {
    op_e          op;
    logic [2:0]   variant;
    logic [7:0]   index, start, stop;
    logic [23:0]  node_index;
    hash_e        hash;
    logic [4:0]   height;
    selection_t   selection;
    set_t         set;
    reservation_t reservation;
    base_adrs_t   base_adrs;
  } command_t;

  // A word for one of the wide inputs. The lower bits of `which` number the operands, or the seeds.
  typedef enum logic [2:0] {
    InLeft = 3'(OperandLeft), InRight = 3'(OperandRight), InKey = 3'(OperandKey),
    InPubSeed = 4, InSkSeed = 5
  } input_e;

  typedef struct packed {
    logic       valid;
    input_e     which;
    logic [2:0] position;
    word_t      word;
  } input_t;

  // A write to DIGIT or TAKEN.
  typedef struct packed {
    logic       gives, takes;
    leaf_t      leaf;
    logic [7:0] digit;
  } feed_t;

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
    logic   busy, has_pub_seed, has_sk_seed, listens, guarded, wants_digit, has_chain, wants_value;
    count_t next;
    leaf_t  progress;
    word_t  verdict;
  } status_t;

endpackage
