// The types that the levels exchange. Every interface between two levels is valid/ready.
package wlf_pkg;
  import wlf_codes_pkg::*;

  typedef logic [31:0] word_t;

  // An n = 32 value, first byte leftmost. Word i is therefore element 7 - i.
  typedef word_t [7:0] value_t;

  // The highest level that a design has. It also has all those below.
  typedef enum logic [2:0] {
    LevelHash   = 3'(LEVEL_HASH),
    LevelKeyed  = 3'(LEVEL_KEYED),
    LevelChain  = 3'(LEVEL_CHAIN),
    LevelLeaf   = 3'(LEVEL_LEAF),
    LevelTree   = 3'(LEVEL_TREE),
    LevelStream = 3'(LEVEL_STREAM)  // the exception: it has only whole operations
  } level_e;

  // The parameters of one design. designs.toml explains the fields.
  typedef struct packed {
    level_e      level;
    bit          cached, pipelined, serial, sha256, shake, keccak400;
    bit          xmss, lms, slh_dsa;
    bit          keygen, sign, verify, external_nodes;
    bit          dma, digest, privileged, secure, parity, sram_stack, clock_gate, test_mode;
    int unsigned cores, chains, log_w, height, kept_levels;
  } config_t;

  function automatic bit has_secrets(config_t c);
    logic unused_fields = ^c;
    return c.level != LevelTree || c.keygen || c.sign;
  endfunction

  function automatic bit is_multi(config_t c);
    logic unused_fields = ^c;
    return c.lms || c.slh_dsa;
  endfunction

  // Whether it has CHAIN. A verifier keeps that for the sets that it cannot take whole.
  function automatic bit has_chains(config_t c);
    if (!(c.level inside {[LevelChain : LevelTree]})) return 1'b0;
    return has_secrets(c) || c.slh_dsa && c.sha256;
  endfunction

  // Such a design checks each signature before any of it can be read.
  function automatic bit has_check(config_t c);
    return is_multi(c) && c.sign;
  endfunction

  // The node memory keeps the leaves, and the levels at the top. These lie between.
  function automatic int unsigned dropped_levels(config_t c);
    logic unused_fields = ^c;
    return c.height + 1 - c.kept_levels;
  endfunction

  function automatic word_t swap_bytes(word_t x);
    return {x[7:0], x[15:8], x[23:16], x[31:24]};
  endfunction

  // Zeroising, which also follows every reset. While it is active, control state returns to idle,
  // the data paths carry zeroes, and the memories take those in.
  // `address` counts down to 0, so its low bits sweep each memory several times.
  typedef struct packed {
    logic       scan;  // the scan enable, which opens every clock gate as `active` does
    logic       active;
    logic [7:0] address;
  } wipe_t;

  // The same countdown, for the largest memories.
  typedef logic [13:0] sweep_t;

  // ---- Values wait in memories, and move as beats of `lanes` words ----

  // The narrowest path that keeps a design's hash cores busy.
  function automatic int unsigned lanes_of(config_t c);
    logic unused_fields = ^c;
    if (c.serial) return 1;
    if (c.level == LevelStream) return 2;
    if (c.cores > (c.shake ? 3 : 10)) return 8;
    return c.cores > (c.shake ? 1 : 4) ? 4 : 2;
  endfunction

  // A beat's number. Lane i of beat b is the value's element i * 8 / lanes + b, so with one lane
  // the beats are the elements, and with two they are the pairs that SHA-256 shifts together.
  typedef logic [2:0] beat_t;

  function automatic beat_t last_beat(int unsigned lanes);
    return beat_t'(8 / lanes - 1);
  endfunction

  function automatic beat_t next_beat(beat_t beat, int unsigned lanes);
    return beat + 1'b1 & last_beat(lanes);
  endfunction

  function automatic word_t word_in_beat(value_t value, int unsigned lanes, int lane, beat_t beat);
    return value[beat_t'(lane * 8 / lanes) | beat & last_beat(lanes)];
  endfunction

  typedef struct packed {
    logic [4:0] value;
    beat_t      beat;
  } place_t;

  // A request holds no value. Whoever takes it reads the operands from the requester, beat by beat,
  // and is ready with the last one. A beat comes in the cycle in which it is named.
  typedef enum logic [1:0] {OperandLeft, OperandRight, OperandKey} operand_e;

  typedef struct packed {
    operand_e operand;
    beat_t    beat;
  } read_t;

  // It goes with each beat of a value that is sent, from beat 0 up.
  typedef struct packed {
    logic  valid, last;
    beat_t beat;
  } strobe_t;

  // The prefix of each keyed hash (RFC 8391, section 5.1), and the address types (section 2.5).
  typedef logic [2:0] function_t;
  localparam function_t FunctionF = 0, FunctionH = 1, FunctionMessage = 2;
  localparam function_t FunctionPrf = 3, FunctionPrfKeygen = 4;

  typedef logic [1:0] adrs_type_t;
  localparam adrs_type_t AdrsOts = 0, AdrsLtree = 1, AdrsTree = 2;

  // SLH-DSA has no L-tree, and so that type can stand for the hash of FORS's roots.
  localparam adrs_type_t AdrsForsRoots = 1, AdrsFors = 3;

  // The words of an address that stay the same for a whole command.
  typedef struct packed {
    word_t       layer;
    logic [63:0] tree;
    word_t       leaf;
  } base_adrs_t;

  // Names a job. A reply carries its request's tag, and replies may come in any order.
  typedef struct packed {
    logic       precomputing;  // a midstate, which wlf_keyed keeps for itself
    logic [5:0] job;
  } tag_t;

  // ---- The hash level ----

  typedef enum logic [1:0] {
    Sha256 = 2'(SET_HASH_SHA256), Shake128 = 2'(SET_HASH_SHAKE128), Shake256 = 2'(SET_HASH_SHAKE256)
  } hash_e;

  // A word of a message for SHAKE. The last one holds the first byte of the padding.
  typedef struct packed {
    tag_t  tag;
    logic  longer;  // a last word that follows the reply asks for the output's next 32 bytes
    word_t word;
    logic  last;
  } sponge_t;

  typedef enum logic [2:0] {
    HashBlock,   // one compression of left || right, without padding
    HashShort,   // HASH(toByte(function) || key || right)
    HashLong,    // HASH(toByte(function) || key || left || right)
    HashPrefix,  // the midstate after the block toByte(function) || key
    HashShared   // the working variables after a PRF's first SharedWords rounds
  } hash_op_e;

  typedef struct packed {
    hash_op_e  op;
    function_t fn;
    logic      midstate;  // `key` is a midstate, or for HashBlock any state
    logic      resumed;   // `key` is HashShared's reply, and `left` the midstate that it came from
    logic      more;      // HashBlock gives no reply, and the next one goes on from its state
    tag_t      tag;
  } hash_job_t;

  // ---- The keyed level ----

  typedef enum logic [2:0] {
    KeyedFirst,     // HashBlock from the initial state
    KeyedBlock,     // HashBlock from the state in `key`
    KeyedShort,     // HashShort
    KeyedLong,      // HashLong
    KeyedPrf,       // PRF(PUB_SEED, right)
    KeyedChainPrf,  // the same, where `right` is an OTS address of the current leaf
    KeyedSecret     // PRF_keygen(SK_SEED, PUB_SEED || right)
  } keyed_op_e;

  typedef struct packed {
    keyed_op_e op;
    function_t fn;
    logic      more;
    tag_t      tag;
  } keyed_req_t;

  // ---- Chains and nodes ----

  localparam int unsigned MaxHeight = LIMIT_HEIGHT;
  typedef logic [MaxHeight-1:0] leaf_t;  // in a request, it is ORed into the base address's leaf
  typedef logic [MaxHeight:0] offered_t;  // an index on the sideload port
  typedef logic [LIMIT_LMS_HEIGHT:0] count_t;

  // The bits of an index that a design's guard keeps.
  function automatic count_t count_mask(config_t c);
    logic unused_fields = ^c;
    return c.lms ? '1 : count_t'(offered_t'('1));
  endfunction

  function automatic leaf_t leaf_mask(logic [4:0] height);
    return ~(leaf_t'('1) << height);
  endfunction

  // The same for an index that may be LMS's.
  function automatic count_t index_mask(config_t c, logic [4:0] height);
    logic unused_fields = ^c;
    return c.lms ? ~(count_t'('1) << height) : count_t'(leaf_mask(height));
  endfunction

  // Its operand `right` is the value to start from. wlf_scheme_pkg explains the kinds.
  typedef struct packed {
    adrs_type_t kind;
    leaf_t      leaf;
    logic       fresh;  // start from the chain's secret instead
    logic [8:0] index;
    logic [7:0] start, stop;
    logic [7:0] dummy;  // the steps from this one on take time but change nothing
  } chain_req_t;

  // Its operands `left` and `right` are the children.
  typedef struct packed {
    leaf_t       leaf;
    adrs_type_t  kind;
    logic [7:0]  height;  // of the children
    logic [23:0] index;   // of the parent
  } node_req_t;

  // WOTS+'s len (RFC 8391, section 3.1.1), which is also LMS's p.
  function automatic int unsigned wots_len(int unsigned log_w, int unsigned digest_bits = 256);
    int unsigned len1 = (digest_bits + log_w - 1) / log_w;
    return len1 + ($clog2(len1 * (2 ** log_w - 1) + 1) - 1) / log_w + 1;
  endfunction

  // Bits for a number below `count`: at least one.
  function automatic int unsigned bits_for(int unsigned count);
    return count > 1 ? $clog2(count) : 1;
  endfunction

  // ---- The leaf level ----

  typedef enum logic [2:0] {
    GenLeaf,      // one leaf from the seeds (RFC 8391, algorithms 4 and 8)
    BuildTree,    // every node of a tree (algorithm 9)
    WotsSign,     // a WOTS+ signature (algorithm 5)
    RootFromSig,  // the root that a WOTS+ signature and its path give (algorithm 13)
    RootOfLeaves  // a subtree's root, from its leaves, which in XMSS are stored ones
  } treehash_op_e;

  typedef struct packed {
    treehash_op_e job;
    logic         isochronous;
    logic [4:0]   height;
    leaf_t        leaf;
    logic         fors;  // the job is about FORS's secrets, trees and signature instead
  } plan_t;

  typedef struct packed {
    logic  root, is_leaf;
    leaf_t leaf;  // the last leaf under this node
  } out_node_t;

  // The ports of wlf_wots and wlf_treehash describe these fields.
  typedef struct packed {
    plan_t      plan;
    logic       start;
    logic [7:0] digit;
    logic       digit_valid, fetched;
  } treehash_req_t;

  typedef struct packed {
    logic      wants_digit, digit_ready, fetch_valid, holds_chain;
    leaf_t     fetch;
    out_node_t out_node;
  } treehash_rsp_t;

  // ---- The tree level ----

  typedef struct packed {
    treehash_op_e job;
    logic         digest;  // only a message's plain hash, whatever the job
    logic         layer;   // one layer from a digest, not a whole message
    logic         with_path;
    logic         isochronous;
    hash_e        hash;
    logic [4:0]   height;
    leaf_t        leaf;    // valid only as the operation starts
  } operation_t;

  // The indices [first, end), which storage has already recorded as used.
  typedef struct packed {
    count_t first, end_;
  } reservation_t;

  // The events that withdraw a valid verdict.
  typedef struct packed {
    logic command;        // COMMAND was written
    logic input_changed;  // so was any register that a verification might read
    logic error;          // a pending error, a bus error, zeroising or a reset
  } disturbances_t;

  // The command that the tree level gives the levels below. By default it hashes a message block.
  typedef struct packed {
    logic randomises, treehash, more;
    logic offer, releases;
  } command_kind_t;

  // A word for LEFT, or from position 8 on for RIGHT.
  typedef struct packed {
    logic       valid;
    logic [3:0] position;
    word_t      word;
  } operand_t;

  // The registers that the tree level serves. A request holds until it is ready or refused.
  typedef enum logic [1:0] {
    PortAddress = 2'(REG_ADDRESS / 4), PortData = 2'(REG_DATA / 4),
    PortMessage = 2'(REG_MESSAGE / 4), PortEnd = 2'(REG_MESSAGE_END / 4)
  } port_e;

  typedef struct packed {
    logic  valid, write;
    port_e port;
    word_t data;  // first byte leftmost
  } window_req_t;

  typedef struct packed {
    logic  ready;
    word_t data;
  } window_rsp_t;

  // The port of an external node memory, addressed by words. A request holds until `ready`, which
  // comes with a read's data.
  typedef logic [MaxHeight+3:0] node_address_t;

  typedef struct packed {
    logic          valid, write;
    node_address_t address;
    word_t         data;
  } nodes_req_t;

  typedef struct packed {
    logic  ready;
    word_t data;
  } nodes_rsp_t;

  // A transfer of the AXI4-Stream on which `stream` sends its nodes.
  typedef struct packed {
    logic         valid;
    logic [255:0] data;  // first byte in bits 7:0
    word_t        user;  // the node's height, and its index in the whole tree
    logic         last;  // the root
  } streamed_t;

  // ---- The register bus, behind any adapter ----

  localparam int unsigned BusAddrBits = 12;

  typedef struct packed {
    logic                   write;
    logic [BusAddrBits-1:0] address;
    word_t                  data;
    logic [3:0]             strobes;
  } bus_req_t;

  // Who makes a request, as AMBA's PROT signals say.
  typedef struct packed {
    logic privileged, secure;
  } prot_t;

  // What the registers tell the DMA port. The first two are pulses, from the register DMA.
  typedef struct packed {
    logic message, verify, listens;
    logic stop;  // a pending error, or zeroising
    logic [29:0] message_bytes;
    logic [4:0] height;
  } dma_control_t;

  typedef struct packed {
    logic active;
    logic loads;  // it has yet to start VERIFY
  } dma_status_t;

  // A response comes exactly one cycle after its request is accepted.
  typedef struct packed {
    logic  valid;
    logic  error;
    word_t data;
  } bus_rsp_t;

endpackage
