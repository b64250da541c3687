// The types that the parts of the mote exchange. docs/mote.md describes its hash and its commands.
package wlf_mote_pkg;
  import wlf_codes_pkg::*;

  // The sponge's rate, which is half a value. Keccak and the bus both put the first byte rightmost.
  typedef logic [127:0] block_t;
  typedef logic [15:0] lane_t;
  typedef logic [3:0] digit_t;

  localparam digit_t LastStep = 15;

  // The variants of the op MOTE. The sequencer never sees a digest, so SIGN and VERIFY reach it as
  // plain chains: one from its secret, and one from RIGHT.
  typedef enum logic [2:0] {
    PlainNew = 3'(MOTE_NEW), PlainMore = 3'(MOTE_MORE), PlainLast = 3'(MOTE_LAST),
    PlainBlock = 3'(MOTE_BLOCK), NodeRight = 3'(MOTE_RIGHT), NodeLeft = 3'(MOTE_LEFT),
    FromSecret = 3'(MOTE_SIGN), FromValue = 3'(MOTE_VERIFY)
  } job_e;

  typedef struct packed {
    logic [7:0] stop, start;  // for a node, the two halves of the parent's index
    logic [7:0] index;        // the chain, the function, or the tree and the children's height
    job_e       job;
  } request_t;

  // In every cycle the sponge does exactly one of these, and then XORs the block into the rate.
  typedef struct packed {
    logic hold, round;
    logic restart;  // the initial state of a function
    logic shift;    // by one lane, to save or load the state
  } action_t;

  // One bit for each source of the block. With none it is zero.
  typedef struct packed {
    logic       value, key;
    logic [1:0] seed, adrs, sideload;
  } source_t;

  typedef struct packed {
    source_t source;
    logic    advance;     // the value's back half moves to the front, and leaves zeroes
    logic    take_value;  // the back half takes the rate instead of zeroes
    logic    take_key;
  } moves_t;

  // The fields of an address that the sequencer knows. The layer and the tree are 0.
  typedef struct packed {
    logic [1:0]  kind;
    logic [7:0]  major;
    logic [15:0] minor;
    logic [1:0]  key_and_mask;
  } adrs_t;

  // The write strobes of the datapath's words.
  typedef struct packed {
    logic [7:0] seed, value;
    logic       leaf;
  } writes_t;

endpackage
