// Key generation, signing and verifying (RFC 8391, algorithms 10 to 14), as one state machine. Most
// of its states move one value. A plain digest is only the two states that hash the message.
//
// A node of the path that the memory does not keep is rebuilt from the leaves below it. A design
// that checks goes on from signing to verifying what it has stored, from the digest in the buffer.
//
// Where wlf_layout has the set, the bus gives all the input of the message's hash, and then each of
// the signature's values as it is needed. SLH-DSA's layers are left to wlf_hypertree.
module wlf_operation import wlf_pkg::*, wlf_codes_pkg::*, wlf_scheme_pkg::*, wlf_tree_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config,
  parameter bit      Checks = has_check(Config)
) (
  input  logic          clk_i,
  input  logic          clear_i,
  input  set_t          set_i,
  input  operation_t    operation_i,
  input  logic          start_i,
  output logic          busy_o,
  output logic          done_o,

  output drive_t        drive_o,
  input  logic          moved_i,
  output logic          randomises_o,    // the PRF of RIGHT gives the randomiser r
  output logic          offer_o,
  input  logic          captured_i,
  input  logic          finished_i,      // the result has a new value
  input  logic          has_result_i,    // from the leaf level
  output logic          listens_o,       // the message's words come from the bus
  input  logic          ended_i,
  input  logic          hashed_i,
  input  logic          message_lost_i,  // a word was refused, so the digest is not used

  input  leaf_t         leaf_i,
  input  treehash_rsp_t treehash_i,
  output logic          delegates_o,     // starts wlf_hypertree
  input  logic          delegated_i,
  output logic          fault_o
);

  typedef enum logic [4:0] {
    Idle,
    StoreIndex, LoadCounter, Randomise, AwaitRandomiser, StoreRandomiser, LoadIndex,
    Prefix, PrefixRandomiser, PrefixRoot, PrefixIndex, Listen, AwaitDigest,
    LoadDigest, Ready, Start, Treehash, Fetch, Locate, Store, LocatePath, CopyPath,
    CompareRoot, Done, StoreDigest, Check, Delegate
  } state_e;

  localparam value_index_t DigestAt = value_index_t'(buffer_words(Config) / 8 - 1);

  // In `stream`, the bus reads a signature's chains from where they end.
  localparam bit KeepsChains = Config.level == LevelStream;

  typedef logic [(Config.lms ? 8 : 7):0] stored_t;

  state_e state_q, state_d;
  stored_t stored_q;  // where the signature's next value goes
  slot_t slot_q;
  logic [1:0] faults;
  logic rebuilds_q, checks_q;

  wire unused_fields = ^{set_i, operation_i, treehash_i};
  wire checks = Checks && checks_q;
  wire builds = Config.keygen && operation_i.job == BuildTree;
  wire signs = Config.sign && operation_i.job == WotsSign && !checks;
  wire verifies = Config.verify && operation_i.job == RootFromSig || checks;
  wire digests = Config.digest && operation_i.digest;
  wire delegates = set_i.slh_dsa && !operation_i.layer;
  wire is_given = set_i.laid_out && verifies && !checks;
  wire keeps_digest = Checks && (signs || checks) && !operation_i.layer;
  wire slot_t leaves_at = slot_t'(1) << operation_i.height;
  wire rebuilds = dropped_levels(Config) > 0 && Config.sign && rebuilds_q;
  wire stored_t path_at = stored_t'(set_i.len) + stored_t'(BUFFER_WOTS);

  function automatic move_t move(source_e source, sink_e sink, value_index_t value = '0);
    return '{source, sink, value, slot_q ^ slot_t'(signs), signs ? leaf_i : '0};
  endfunction

  wire value_index_t stored = value_index_t'(stored_q);
  wire value_index_t fetched = value_index_t'(stored_t'(WotsAt + 11'(treehash_i.fetch)));
  wire source_e digest_source = operation_i.layer || keeps_digest ? FromBuffer : FromResult;
  wire value_index_t digest_at = keeps_digest ? DigestAt : BUFFER_RANDOMISER;
  move_t next_move;
  plan_t plan;

  always_comb begin
    unique case (state_q)
      StoreIndex:       next_move = move(FromNumber, ToBuffer, BUFFER_INDEX);
      LoadCounter:      next_move = move(FromNumber, ToOperand);
      StoreRandomiser:  next_move = move(FromResult, ToBuffer, BUFFER_RANDOMISER);
      LoadIndex:        next_move = move(FromBuffer, ToLeaf, BUFFER_INDEX);
      Prefix:           next_move = move(FromNumber, ToMessage);
      PrefixRandomiser: next_move = move(FromBuffer, ToMessage, BUFFER_RANDOMISER);
      PrefixRoot:       next_move = move(FromBuffer, ToMessage, BUFFER_ROOT);
      PrefixIndex:      next_move = move(FromBuffer, ToMessage, BUFFER_INDEX);
      LoadDigest:       next_move = move(digest_source, ToDigits, digest_at);
      Fetch:            next_move = move(FromBuffer, ToOperand, fetched);
      Store:            next_move = move(FromResult, builds ? ToNodes : ToBuffer, stored);
      CopyPath:         next_move = move(FromNodes, ToBuffer, stored);
      CompareRoot:      next_move = move(FromBuffer, ToVerdict, BUFFER_ROOT);
      default:          next_move = move(FromNumber, Nowhere);
    endcase
    if (Checks && state_q == StoreDigest) next_move = move(FromResult, ToBuffer, DigestAt);
    if (state_q == Prefix) next_move.number = leaf_t'(FunctionMessage);
    if (state_q == Fetch && rebuilds) begin
      next_move.source = FromNodes;
      next_move.slot   = slot_t'(1) << Config.height | slot_t'(treehash_i.fetch);
    end

    plan = '{operation_i.job, operation_i.isochronous, operation_i.height, leaf_i, 1'b0};
    if (checks) plan.job = RootFromSig;
    if (rebuilds) plan = sibling_plan(plan, 5'(stored_q - path_at));
  end

  wire stores_path = state_q == CopyPath || state_q == Store && rebuilds;
  wire wots_stored = stored_q == path_at - 1'b1;
  wire state_e after_signing = Checks ? Check : Done;

  always_comb begin
    state_d = state_q;
    unique case (state_q)
      Idle: if (start_i) begin
        state_d = builds ? Ready : operation_i.layer ? LoadDigest : signs ? StoreIndex : LoadIndex;
        if (set_i.laid_out && !operation_i.layer) state_d = signs ? Delegate : Listen;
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
      AwaitDigest: if (hashed_i) begin
        state_d = delegates ? Delegate : keeps_digest ? StoreDigest : LoadDigest;
        if (message_lost_i || digests) state_d = Done;
      end
      LoadDigest: if (moved_i) state_d = Ready;
      Ready:      state_d = Start;
      Start:      state_d = Treehash;
      Treehash: begin
        if (has_result_i && verifies) state_d = operation_i.layer && !checks ? Done : CompareRoot;
        else if (has_result_i && KeepsChains) state_d = Done;
        else if (has_result_i) state_d = rebuilds ? Store : Locate;
        else if ((verifies && !is_given || rebuilds) && treehash_i.fetch_valid) state_d = Fetch;
      end
      Fetch:  if (moved_i) state_d = Treehash;
      Locate: state_d = Store;
      Store: if (moved_i) begin
        if (builds) state_d = treehash_i.out_node.root ? Done : Treehash;
        else if (rebuilds) state_d = LocatePath;
        else state_d = !wots_stored ? Treehash : operation_i.with_path ? LocatePath : after_signing;
      end
      LocatePath: begin
        state_d = slot_q == 1 ? after_signing : is_dropped(Config, slot_q) ? Ready : CopyPath;
      end
      CopyPath:    if (moved_i) state_d = LocatePath;
      CompareRoot: if (moved_i) state_d = Done;
      default:     state_d = Idle;
    endcase
    if (Checks && state_q == StoreDigest) state_d = moved_i ? LoadDigest : StoreDigest;
    if (Checks && state_q == Check) state_d = LoadDigest;
    if (Config.slh_dsa && state_q == Delegate) begin
      state_d = !delegated_i ? Delegate : signs && !Checks ? Done : CompareRoot;
    end
    if (clear_i) state_d = Idle;
  end

  wlf_state #(.T(state_e)) u_state (.clk_i, .d_i(state_d), .q_o(state_q), .fault_o(faults[0]));

  // In a design that checks, these have parity too: a flip could ask for a subtree of any height.
  stored_t stored_d;
  logic rebuilds_d, checks_d;

  always_comb begin
    {stored_d, rebuilds_d, checks_d} = {stored_q, rebuilds_q, checks_q};
    if (moved_i && state_q inside {Store, CopyPath}) stored_d = stored_q + 1'b1;
    if (state_q == LocatePath) rebuilds_d = 1'b1;
    if (Checks && state_q == Check) {checks_d, rebuilds_d} = 2'b10;
    if (state_q == Done) checks_d = 1'b0;
    if (state_q == Idle) {stored_d, rebuilds_d, checks_d} = {stored_t'(BUFFER_WOTS), 2'b00};
  end

  wlf_state #(.T(logic [$bits(stored_t)+1:0]), .Checked(Checks)) u_progress (
    .clk_i, .d_i({stored_d, rebuilds_d, checks_d}), .q_o({stored_q, rebuilds_q, checks_q}),
    .fault_o(faults[1])
  );

  always_ff @(posedge clk_i) begin
    // A leaf's ancestors are output straight after it, and a path is read in the same order.
    if (state_q == Locate && (signs || treehash_i.out_node.is_leaf) || clear_i) begin
      slot_q <= leaves_at | slot_t'(treehash_i.out_node.leaf);
    end else if (state_q == Locate || stores_path && moved_i) begin
      slot_q <= slot_q >> 1;
    end
  end

  assign fault_o      = faults != 0;
  assign busy_o       = state_q != Idle;
  assign done_o       = state_q == Done;
  assign randomises_o = Config.sign && state_q inside {LoadCounter, Randomise, AwaitRandomiser};
  assign offer_o      = Config.sign && state_q == Randomise;
  assign listens_o    = state_q == Listen;
  assign delegates_o  = state_d == Delegate && state_q != Delegate;
  assign drive_o      = '{
    move:     next_move,
    plan:     plan,
    hashes:   state_q inside {[Prefix : AwaitDigest]},
    holds:    state_q inside {[Ready : Store]},
    releases: state_q == Store && moved_i || state_q == Treehash && has_result_i && verifies,
    start:    state_q == Start,
    fetched:  state_q == Fetch && moved_i,
    restarts: 1'b0,
    awaits:   state_q == Treehash && is_given
  };

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear_i) begin
    if (start_i) starts_while_idle: assert (state_q == Idle);
    if (start_i) the_design_has_it: assert (builds || signs || verifies || digests);
    if (ended_i) ends_while_listening: assert (state_q == Listen);
    if (hashed_i) the_digest_is_awaited: assert (state_q == AwaitDigest);
  end
`endif

endmodule
