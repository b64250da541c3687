// SLH-DSA's signing and verifying from the digest on (FIPS 205, algorithms 19 and 20). It takes
// over from wlf_operation, and leaves the top root as the result.
//
// FORS and each layer take the same stages. Values: reveal a secret, or the WOTS+ chains. Path:
// build each sibling as a subtree. Follow: verify all that, which gives what the next layer signs.
// So each leaf is computed once. Verifying has only the last stage.
//
// With `Checks` it then signs again, and compares each value with the one that it stored.
module wlf_hypertree import wlf_pkg::*, wlf_codes_pkg::*, wlf_scheme_pkg::*, wlf_tree_pkg::*; #(
  parameter bit Signs  = 1'b1,
  parameter bit Checks = Signs
) (
  input  logic          clk_i,
  input  wipe_t         wipe_i,
  input  set_t          set_i,
  input  logic          sha256_i,
  input  logic          signs_i,
  input  logic          start_i,
  output logic          busy_o,
  output logic          done_o,

  output drive_t        drive_o,
  output base_adrs_t    base_adrs_o,
  output logic          has_index_o,
  input  treehash_rsp_t treehash_i,
  input  logic          has_result_i,
  input  logic          moved_i,
  input  operand_t      moved_word_i,

  output logic          appends_o,  // the word `counter_o` to the message, or else its end
  output logic          ends_o,
  output logic          counter_o,
  input  logic          appended_i,
  input  logic          hashed_i,
  output logic          fault_o
);

  typedef enum logic [3:0] {
    Idle, KeepHash, PrefixSeeds, PrefixHash, Count, End, AwaitHalf, LoadHalf,
    Locate, LoadRoot, Ready, Start, Treehash, Fetch, Store, Done
  } step_e;
  typedef enum logic [1:0] {Values, Path, Follow} stage_e;

  typedef struct packed {
    step_e      step;
    stage_e     stage;
    logic [6:0] count;  // of the stage's values
    logic       half;   // of the digest
    logic       again;  // this is the second computation
  } state_t;

  state_t state_q, state_d;
  value_index_t stored_q, fetched_q;
  leaf_t leaf;
  logic [1:0] faults;
  logic is_located, in_fors, is_last;

  wire unused_fields = ^{set_i, treehash_i, moved_word_i};
  wire signs = Signs && signs_i;
  wire step_e step = state_q.step;
  wire stage_e stage = signs ? state_q.stage : Follow;
  wire stage_e first_stage = signs ? Values : Follow;
  wire [4:0] height = 5'(in_fors ? set_i.hypertree.a : set_i.hypertree.height);
  wire has_digest = step == LoadHalf && moved_i && state_q.half == set_i.hypertree.is_long;
  wire stores = Signs && step == Store && moved_i;
  wire ends_stage = stores && (stage == Path ? state_q.count[4:0] + 1'b1 == height
                                             : in_fors || 9'(state_q.count) + 1'b1 == set_i.len);
  wire ends_path = ends_stage && stage == Path;
  wire has_root = step == Treehash && has_result_i && stage == Follow;
  wire repeats = Checks && signs && !state_q.again;

  wlf_indices u_indices (
    .clk_i, .wipe_i, .set_i(set_i.hypertree), .write_i(moved_word_i.valid && step == LoadHalf),
    .position_i({state_q.half, moved_word_i.position[2:0]}), .word_i(moved_word_i.word),
    .start_i(has_digest), .climb_i(has_root && (in_fors || !is_last)),
    .next_i(in_fors && (ends_path || busy_o && treehash_i.digit_ready)),
    .rewind_i(in_fors && ends_path && is_last),
    .ready_o(is_located), .in_fors_o(in_fors), .is_last_o(is_last), .leaf_o(leaf), .base_adrs_o,
    .fault_o(faults[0])
  );

  // With SHA-256 the digest is MGF1 of R, PK.seed and the message's hash (section 11.2.1). With
  // SHAKE that hash is its first half, and an empty message asks for the second.
  always_comb begin
    state_d = state_q;
    unique case (step)
      Idle: begin
        state_d = '0;
        if (start_i) state_d.step = sha256_i && !signs ? KeepHash : LoadHalf;
      end
      KeepHash:    if (moved_i) state_d.step = PrefixSeeds;
      PrefixSeeds: if (moved_i) state_d.step = PrefixHash;
      PrefixHash:  if (moved_i) state_d.step = Count;
      Count:       if (appended_i) state_d.step = End;
      End:         if (appended_i) state_d.step = AwaitHalf;
      AwaitHalf:   if (hashed_i) state_d.step = LoadHalf;
      LoadHalf: if (moved_i) begin
        state_d.step = has_digest ? Locate : signs ? LoadHalf : sha256_i ? PrefixSeeds : End;
        {state_d.stage, state_d.half} = {first_stage, !has_digest};
      end
      Locate:   if (is_located) state_d.step = Ready;
      LoadRoot: if (moved_i) {state_d.step, state_d.stage} = {Locate, first_stage};
      Ready:    state_d.step = Start;
      Start:    state_d.step = Treehash;
      Treehash: begin
        if (has_root) state_d.step = in_fors || !is_last ? LoadRoot : Done;
        else if (signs && has_result_i) state_d.step = Store;
        else if (signs && treehash_i.fetch_valid) state_d.step = Fetch;
      end
      Fetch: if (moved_i) state_d.step = Treehash;
      Store: if (stores) begin
        state_d.step = stage == Values && !ends_stage ? Treehash : Locate;
        state_d.count++;
        if (ends_stage) {state_d.stage, state_d.count} = {Path, 7'd0};
        if (ends_path) state_d.stage = in_fors && !is_last ? Values : Follow;
      end
      default: {state_d.step, state_d.again} = {repeats ? LoadHalf : Idle, 1'b1};
    endcase
    if (wipe_i.active) state_d = '0;
  end

  wlf_state #(.T(state_t)) u_state (.clk_i, .d_i(state_d), .q_o(state_q), .fault_o(faults[1]));

  always_ff @(posedge clk_i) begin
    if (stores) stored_q <= stored_q + 1'b1;
    if (step == Fetch && moved_i) fetched_q <= fetched_q + 1'b1;
    if (step == LoadHalf || !Signs) {stored_q, fetched_q} <= {2{WotsAt}};
  end

  function automatic move_t move(source_e source, sink_e sink, value_index_t value = '0);
    return '{source: source, sink: sink, value: value, default: '0};
  endfunction

  always_comb begin
    drive_o = '0;
    unique case (step)
      KeepHash:    drive_o.move = move(FromResult, ToBuffer, BUFFER_INDEX);
      PrefixSeeds: drive_o.move = move(FromBuffer, ToMessage, BUFFER_RANDOMISER);
      PrefixHash:  drive_o.move = move(FromBuffer, ToMessage, BUFFER_INDEX);
      LoadHalf: begin
        drive_o.move = move(FromResult, ToDigits);
        if (signs) drive_o.move = move(FromBuffer, ToDigits, state_q.half ? 2 : 1);
      end
      LoadRoot: drive_o.move = move(FromResult, ToDigits);
      Fetch:    if (Signs) drive_o.move = move(FromBuffer, ToOperand, fetched_q);
      Store: if (Signs) begin
        drive_o.move = state_q.again ? move(FromBuffer, ToVerdict, stored_q)
                                     : move(FromResult, ToBuffer, stored_q);
      end
      default: ;
    endcase
    drive_o.plan = '{RootFromSig, 1'b0, height, leaf, in_fors};
    if (stage == Values) drive_o.plan.job = WotsSign;
    if (stage == Path) drive_o.plan = sibling_plan(drive_o.plan, state_q.count[4:0]);
    drive_o.hashes   = step inside {[PrefixSeeds : AwaitHalf]};
    drive_o.holds    = step inside {[Ready : Store]};
    drive_o.releases = stores || has_root;
    drive_o.start    = step == Start;
    drive_o.fetched  = step == Fetch && moved_i;
    drive_o.restarts = step == Ready && stage == Follow && signs;
    drive_o.awaits   = step == Treehash && !signs;
  end

  assign busy_o      = step != Idle;
  assign done_o      = step == Done && !repeats;
  assign has_index_o = is_located;
  assign appends_o   = step inside {Count, End};
  assign ends_o      = step == End;
  assign counter_o   = state_q.half;
  assign fault_o     = faults != 0;

endmodule
