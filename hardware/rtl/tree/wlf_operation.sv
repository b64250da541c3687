// Key generation, signing and verifying (RFC 8391, algorithms 10 to 14), as one state machine. Most
// of its states move one value. A plain digest is only the two states that hash the message.
//
// A node of the path that the memory does not keep is rebuilt from the leaves below it.
module wlf_operation import wlf_pkg::*, wlf_codes_pkg::*, wlf_tree_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config
) (
  input  logic          clk_i,
  input  logic          clear_i,
  input  operation_t    operation_i,
  input  logic          start_i,
  output logic          busy_o,
  output logic          done_o,

  output move_t         move_o,
  input  logic          moved_i,
  output logic          randomises_o,    // the PRF of RIGHT gives the randomiser r
  output logic          offer_o,
  input  logic          captured_i,
  input  logic          finished_i,      // the result has a new value, which stays while `holds_o`
  output logic          holds_o,
  output logic          release_o,
  output logic          hashes_o,        // the message is being hashed
  output logic          listens_o,       // its words come from the bus
  input  logic          ended_i,
  input  logic          hashed_i,
  input  logic          message_lost_i,  // a word was refused, so the digest is not used

  input  leaf_t         leaf_i,
  output plan_t         plan_o,
  output logic          start_o,          // starts the leaf level
  input  treehash_rsp_t treehash_i,
  output logic          fetched_o,
  output logic          fault_o
);

  typedef enum logic [4:0] {
    Idle,
    StoreIndex, LoadCounter, Randomise, AwaitRandomiser, StoreRandomiser, LoadIndex,
    Prefix, PrefixRandomiser, PrefixRoot, PrefixIndex, Listen, AwaitDigest,
    LoadDigest, Ready, Start, Treehash, Fetch, Locate, Store, LocatePath, CopyPath,
    CompareRoot, Done
  } state_e;

  // In `stream`, the bus reads a signature's chains from where they end.
  localparam bit KeepsChains = Config.level == LevelStream;

  state_e state_q, state_d;
  logic [7:0] stored_q;  // where the signature's next value goes
  slot_t slot_q;
  logic has_result_q, rebuilds_q;

  wire unused_fields = ^{operation_i, treehash_i};
  wire builds = Config.keygen && operation_i.job == BuildTree;
  wire signs = Config.sign && operation_i.job == WotsSign;
  wire verifies = Config.verify && operation_i.job == RootFromSig;
  wire digests = Config.digest && operation_i.digest;
  wire source_e digest_source = operation_i.layer ? FromBuffer : FromResult;
  wire slot_t leaves_at = slot_t'(1) << operation_i.height;
  wire rebuilds = dropped_levels(Config) > 0 && Config.sign && rebuilds_q;
  wire [4:0] path_height = 5'(stored_q - 8'(BUFFER_WOTS + wots_len(Config.log_w)));

  always_comb begin
    plan_o = '{operation_i.job, operation_i.isochronous, operation_i.height, leaf_i};
    if (rebuilds) begin
      {plan_o.job, plan_o.height} = {RootOfLeaves, path_height};
      plan_o.leaf = leaf_i & ~leaf_mask(path_height) ^ leaf_t'(1) << path_height;
    end
  end

  function automatic move_t move(source_e source, sink_e sink, logic [7:0] value = '0);
    return '{source, sink, value, slot_q ^ slot_t'(signs), signs ? leaf_i : '0};
  endfunction

  always_comb begin
    unique case (state_q)
      StoreIndex:       move_o = move(FromNumber, ToBuffer, BUFFER_INDEX);
      LoadCounter:      move_o = move(FromNumber, ToOperand);
      StoreRandomiser:  move_o = move(FromResult, ToBuffer, BUFFER_RANDOMISER);
      LoadIndex:        move_o = move(FromBuffer, ToLeaf, BUFFER_INDEX);
      Prefix:           move_o = move(FromNumber, ToMessage);
      PrefixRandomiser: move_o = move(FromBuffer, ToMessage, BUFFER_RANDOMISER);
      PrefixRoot:       move_o = move(FromBuffer, ToMessage, BUFFER_ROOT);
      PrefixIndex:      move_o = move(FromBuffer, ToMessage, BUFFER_INDEX);
      LoadDigest:       move_o = move(digest_source, ToDigits, BUFFER_RANDOMISER);
      Fetch:            move_o = move(FromBuffer, ToOperand, BUFFER_WOTS + 8'(treehash_i.fetch));
      Store:            move_o = move(FromResult, builds ? ToNodes : ToBuffer, stored_q);
      CopyPath:         move_o = move(FromNodes, ToBuffer, stored_q);
      CompareRoot:      move_o = move(FromBuffer, ToVerdict, BUFFER_ROOT);
      default:          move_o = move(FromNumber, Nowhere);
    endcase
    if (state_q == Prefix) move_o.number = leaf_t'(FunctionMessage);
    if (state_q == Fetch && rebuilds) begin
      move_o.source = FromNodes;
      move_o.slot   = slot_t'(1) << Config.height | slot_t'(treehash_i.fetch);
    end
  end

  wire stores_path = state_q == CopyPath || state_q == Store && rebuilds;
  wire wots_stored = stored_q == BUFFER_WOTS + 8'(wots_len(Config.log_w) - 1);

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Idle: if (start_i) begin
        state_d = builds ? Ready : operation_i.layer ? LoadDigest : signs ? StoreIndex : LoadIndex;
        if (digests) state_d = Listen;
      end
      StoreIndex:       if (moved_i) state_d = LoadCounter;
      LoadCounter:      if (moved_i) state_d = Randomise;
      Randomise:        if (captured_i) state_d = AwaitRandomiser;
      AwaitRandomiser:  if (finished_i) state_d = StoreRandomiser;
      StoreRandomiser:  if (moved_i) state_d = Prefix;
      LoadIndex:        if (moved_i) state_d = Prefix;
      Prefix:           if (moved_i) state_d = PrefixRandomiser;
      PrefixRandomiser: if (moved_i) state_d = PrefixRoot;
      PrefixRoot:       if (moved_i) state_d = PrefixIndex;
      PrefixIndex:      if (moved_i) state_d = Listen;
      Listen:           if (ended_i) state_d = AwaitDigest;
      AwaitDigest:      if (hashed_i) state_d = message_lost_i || digests ? Done : LoadDigest;
      LoadDigest:       if (moved_i) state_d = Ready;
      Ready:            state_d = Start;
      Start:            state_d = Treehash;
      Treehash: begin
        if (has_result_q && verifies) state_d = operation_i.layer ? Done : CompareRoot;
        else if (has_result_q && KeepsChains) state_d = Done;
        else if (has_result_q) state_d = rebuilds ? Store : Locate;
        else if ((verifies || rebuilds) && treehash_i.fetch_valid) state_d = Fetch;
      end
      Fetch:  if (moved_i) state_d = Treehash;
      Locate: state_d = Store;
      Store: if (moved_i) begin
        if (builds) state_d = treehash_i.out_node.root ? Done : Treehash;
        else if (rebuilds) state_d = LocatePath;
        else state_d = !wots_stored ? Treehash : operation_i.with_path ? LocatePath : Done;
      end
      LocatePath:  state_d = slot_q == 1 ? Done : is_dropped(Config, slot_q) ? Ready : CopyPath;
      CopyPath:    if (moved_i) state_d = LocatePath;
      CompareRoot: if (moved_i) state_d = Done;
      default:     state_d = Idle;
    endcase
    if (clear_i) state_d = Idle;
  end

  wlf_state #(.T(state_e)) u_state (.clk_i, .d_i(state_d), .q_o(state_q), .fault_o);

  always_ff @(posedge clk_i) begin
    has_result_q <= holds_o && !release_o && (has_result_q || finished_i);
    if (state_q == LocatePath) rebuilds_q <= 1'b1;
    if (state_q == Idle) {stored_q, rebuilds_q} <= {8'(BUFFER_WOTS), 1'b0};
    if (moved_i && state_q inside {Store, CopyPath}) stored_q <= stored_q + 1'b1;

    // A leaf's ancestors are output straight after it, and a path is read in the same order.
    if (state_q == Locate && (signs || treehash_i.out_node.is_leaf) || clear_i) begin
      slot_q <= leaves_at | slot_t'(treehash_i.out_node.leaf);
    end else if (state_q == Locate || stores_path && moved_i) begin
      slot_q <= slot_q >> 1;
    end
  end

  assign busy_o       = state_q != Idle;
  assign done_o       = state_q == Done;
  assign randomises_o = Config.sign && state_q inside {LoadCounter, Randomise, AwaitRandomiser};
  assign offer_o      = Config.sign && state_q == Randomise;
  assign hashes_o     = state_q inside {[Prefix : AwaitDigest]};
  assign listens_o    = state_q == Listen;
  assign holds_o      = state_q inside {[Ready : Store]};
  assign release_o    = state_q == Store && moved_i
                     || state_q == Treehash && has_result_q && verifies;
  assign start_o      = state_q == Start;
  assign fetched_o    = state_q == Fetch && moved_i;

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) begin
    if (start_i) starts_while_idle: assert (state_q == Idle);
    if (start_i) the_design_has_it: assert (builds || signs || verifies || digests);
    if (ended_i) ends_while_listening: assert (state_q == Listen);
    if (hashed_i) the_digest_is_awaited: assert (state_q == AwaitDigest);
  end
`endif

endmodule
