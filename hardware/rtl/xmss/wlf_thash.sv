// The tweakable hash, and the controller of chains and nodes. It runs up to `Chains` WOTS+ chains
// (RFC 8391, algorithm 2) and one RAND_HASH (algorithm 7) at a time, as keyed hashes.
//
// Chains come out in the order in which they went in. A node overtakes them all: once its children
// are accepted, the next new result is their parent. A node's address comes first, and may come
// long before its children, since its key and bitmasks depend on nothing else.
//
// The slots' values stay in two register files. The pool reads its operands from them, and
// meanwhile one value at a time moves in or out. That waits while the pool has the read port.
module wlf_thash import wlf_pkg::*, wlf_thash_pkg::*; #(
  parameter int unsigned Lanes      = 2,
  parameter int unsigned Chains     = 1,
  parameter int unsigned Ring       = Chains,  // slots for chains, running or finished
  parameter int unsigned NodeSlots  = 1,       // 0, 1, or 2 to start the next node early
  parameter bit          EarlyKeys  = 1'b1,    // see wlf_thash_pkg
  parameter bit          ManyLeaves = 1'b0,    // each request has its own leaf, not `leaf_i`
  parameter bit          Checked    = 1'b0,    // see wlf_state
  parameter bit          Dummies    = 1'b0,    // chains may have dummy steps
  parameter bit          Prefixes   = 1'b0,    // it has LMS or SLH-DSA
  parameter bit          Slow       = 1'b0,    // `given_i` comes a cycle after `read_o`
  parameter bit          Pipelined  = 1'b0     // every read may take two cycles
) (
  input  logic              clk_i,
  input  wipe_t             wipe_i,
  input  logic              prefixed_i,
  input  logic              passes_i,  // while idle, `result_data_o` repeats others' replies
  input  base_adrs_t        base_adrs_i,
  input  leaf_t             leaf_i,

  input  chain_req_t        chain_i,
  input  logic              chain_valid_i,
  output logic              chain_ready_o,
  input  node_req_t         node_i,
  input  logic              node_comes_i,  // its address is valid
  output logic              node_noted_o,
  input  logic              node_valid_i,  // its children can be read
  output logic              node_ready_o,
  output read_t             read_o,
  output logic              reads_child_o,
  input  word_t [Lanes-1:0] given_i,
  input  logic              result_room_i,  // it holds until a whole result has been sent
  output strobe_t           result_o,
  output word_t [Lanes-1:0] result_data_o,  // secret, unless `result_o` is valid

  output keyed_req_t        keyed_req_o,
  output job_t              keyed_job_o,
  output logic              keyed_req_valid_o,
  input  logic              keyed_req_ready_i,
  input  read_t             keyed_read_i,
  output word_t [Lanes-1:0] keyed_operand_o,
  input  logic              keyed_rsp_valid_i,
  input  tag_t              keyed_rsp_tag_i,
  input  word_t [Lanes-1:0] keyed_rsp_data_i,
  output logic              keyed_rsp_ready_o,
  output logic              fault_o
);

  localparam int unsigned Slots = Ring + NodeSlots;

  if (Chains < 1 || Chains > Ring || Slots > 16) begin : g_bad_chains
    $error("Chains must be from 1 to 15");
  end

  typedef logic [bits_for(Slots)-1:0] short_t;
  typedef word_t [Lanes-1:0] data_t;

  wire clear = wipe_i.active;
  wire prefixed = Prefixes && prefixed_i;

  // ---- The slots' states, and their keyed hashes ----

  logic has_issuer, key_bank, is_blank, moved, move_fault, issuer_fault;
  index_t issuer;
  slot_t issuer_slot;
  issue_t issue;
  move_t next_move, move_d, move;
  job_t new_job, stored_job, job;
  value_t address;
  phase_e first_phase;

  // A chain is offered for some cycles before it is loaded, so a phase that lags by one will do.
  logic has_steps;

  wlf_pipe_reg #(.T(logic), .Enable(Pipelined)) u_has_steps (
    .clk_i, .d_i(chain_i.start != chain_i.stop), .q_o(has_steps)
  );

  assign first_phase = chain_i.fresh ? Secret : has_steps ? Key : Finish;

  wlf_thash_slots #(
    .Chains(Chains), .Ring(Ring), .NodeSlots(NodeSlots), .EarlyKeys(EarlyKeys),
    .Pipelined(Pipelined)
  ) u_slots (
    .clk_i, .clear_i(clear), .prefixed_i(prefixed),
    .has_issuer_o(has_issuer), .issuer_o(issuer), .issuer_slot_o(issuer_slot), .issued_i(issue),
    .chain_waits_i(chain_valid_i), .node_comes_i, .node_waits_i(node_valid_i),
    .can_retire_i(result_room_i && !result_o.valid), .next_move_o(next_move),
    .move_i(move), .is_blank_o(is_blank), .moved_i(moved), .first_phase_i(first_phase)
  );

  always_comb begin
    new_job = '{chain_i.kind, chain_i.leaf, chain_i.index, 24'(chain_i.start), chain_i.stop,
                Dummies ? chain_i.dummy : '0};
    if (!Prefixes) {new_job.kind, new_job.major[8]} = {AdrsOts, 1'b0};
    if (NodeSlots > 0 && move.action == NoteNode) begin
      {new_job.leaf, new_job.kind, new_job.major[7:0], new_job.minor} = node_i;
      new_job.major[8] = 1'b0;
    end
    if (!ManyLeaves) new_job.leaf = '0;
  end

  wlf_ram #(.T(job_t), .Depth(Slots)) u_jobs (
    .clk_i, .wipe_i, .write_i(move.action inside {LoadChain, NoteNode}),
    .write_address_i(short_t'(move.index)), .data_i(new_job),
    .read_address_i(short_t'(issuer)), .data_o(stored_job)
  );

  always_comb begin
    job = stored_job;
    if (!Prefixes) job.major[8] = 1'b0;
    if (!ManyLeaves) job.leaf = job.kind == AdrsTree ? '0 : leaf_i;
  end

  wlf_thash_issuer #(
    .Ring(Ring), .Slots(Slots), .EarlyKeys(EarlyKeys), .Checked(Checked), .Dummies(Dummies),
    .Pipelined(Pipelined)
  ) u_issuer (
    .clk_i, .wipe_i, .prefixed_i(prefixed), .has_issuer_i(has_issuer), .issuer_i(issuer),
    .slot_i(issuer_slot), .job_i(job), .job_o(keyed_job_o),
    .issue_o(issue), .key_bank_o(key_bank), .base_adrs_i, .address_o(address),
    .req_o(keyed_req_o), .req_valid_o(keyed_req_valid_o), .req_ready_i(keyed_req_ready_i),
    .fault_o(issuer_fault)
  );

  // ---- Moves. A reply goes first, since it holds up a hash core ----

  beat_t beat_q;
  logic [1:0] waited_q;  // a beat was asked for one cycle ago, or two
  logic settling_q;

  wire is_reply = move.action == Reply;
  wire is_given = move.action inside {LoadChain, FillLeft, FillRight};
  wire pool_reads = issue.hashes && keyed_read_i.operand != OperandKey;
  wire can_read = (is_reply ? keyed_rsp_valid_i : move.action != Nothing) && !pool_reads;
  wire steps = Pipelined ? waited_q[1] : can_read && (!Slow || waited_q[0] || is_reply);
  wire unused_flag = keyed_rsp_tag_i.precomputing;

  assign moved = steps && (beat_q == last_beat(Lanes) || move.action == NoteNode);

  always_comb begin
    move_d = move;
    if (move.action == Nothing && !(Pipelined && settling_q)) begin
      move_d = keyed_rsp_valid_i ? {Reply, keyed_rsp_tag_i.job} : next_move;
      move_d.index = index_t'(short_t'(move_d.index));
    end
    if (moved) move_d.action = Nothing;
    if (clear) move_d = '0;
  end

  wlf_state #(.T(action_e), .Checked(Checked)) u_action (
    .clk_i, .d_i(move_d.action), .q_o(move.action), .fault_o(move_fault)
  );

  always_ff @(posedge clk_i) begin
    {move.index, move.target} <= {move_d.index, move_d.target};
    if (steps) beat_q <= moved ? '0 : next_beat(beat_q, Lanes);
    waited_q   <= {waited_q[0], can_read && !steps && !waited_q[0]};
    settling_q <= moved;
    if (clear) {beat_q, waited_q} <= '0;
  end

  assign chain_ready_o     = moved && move.action == LoadChain;
  assign node_noted_o      = moved && move.action == NoteNode;
  assign node_ready_o      = moved && move.action == FillRight;
  assign keyed_rsp_ready_o = is_reply && (Pipelined ? waited_q[1] : !pool_reads);
  assign reads_child_o     = move.action inside {FillLeft, FillRight};
  assign read_o            = '{move.target == ToLeft ? OperandLeft : OperandRight, beat_q};
  assign fault_o           = move_fault || issuer_fault;

  // ---- The values. Each slot has `right` and its keys, and a node's has `left` too ----

  function automatic logic [4:0] value_of(index_t index, logic is_left);
    if (!is_left || NodeSlots == 0) return 5'(index);
    return NodeSlots > 1 && 32'(index) != Ring ? 5'(Slots + 1) : 5'(Slots);
  endfunction

  function automatic logic [4:0] key_of(index_t index, logic bank);
    return EarlyKeys ? {index, bank} : 5'(index);
  endfunction

  localparam int unsigned Keys = EarlyKeys ? 2 * Slots - 32'(NodeSlots > 0) : Slots;

  data_t key, value, old, operand;
  place_t read_at, write_at_q;
  logic writes_key_q, writes_value_q, replaces;

  wire place_t place = {value_of(move.index, move.target == ToLeft), beat_q};
  wire place_t operand_at = {
    value_of(issue.index, keyed_read_i.operand == OperandLeft), keyed_read_i.beat
  };
  wire data_t incoming = is_reply || passes_i ? keyed_rsp_data_i : is_given ? given_i : '0;

  wlf_pipe_reg #(.T(place_t), .Enable(Pipelined)) u_read_at (
    .clk_i, .d_i(pool_reads ? operand_at : place), .q_o(read_at)
  );
  wlf_pipe_reg #(.T(logic), .Enable(Pipelined)) u_replaces (
    .clk_i, .d_i(is_key(move.target) || is_blank || passes_i), .q_o(replaces)
  );
  wlf_pipe_reg #(.T(data_t), .Enable(Pipelined)) u_old (
    .clk_i, .d_i(replaces ? '0 : value), .q_o(old)
  );

  always_ff @(posedge clk_i) begin
    result_data_o  <= old ^ incoming;
    result_o       <= '{steps && move.action == Retire, moved, beat_q};
    write_at_q     <= is_key(move.target) ? {key_of(move.index, move.target[0]), beat_q} : place;
    writes_key_q   <= steps && is_reply && is_key(move.target);
    writes_value_q <= steps && (is_reply || is_given)
                   && (move.target == ToRight || move.target == ToLeft && 32'(move.index) >= Ring);
    if (clear) {result_data_o, result_o} <= '0;
  end

  wlf_values #(.Count(Keys), .WriteLanes(Lanes)) u_keys (
    .clk_i, .wipe_i, .write_i(writes_key_q), .write_at_i(write_at_q), .data_i(result_data_o),
    .read_at_i({key_of(issue.index, key_bank), keyed_read_i.beat}), .data_o(key)
  );
  wlf_values #(.Count(Slots + NodeSlots), .WriteLanes(Lanes)) u_values (
    .clk_i, .wipe_i, .write_i(writes_value_q), .write_at_i(write_at_q), .data_i(result_data_o),
    .read_at_i(read_at), .data_o(value)
  );

  always_comb begin
    for (int i = 0; i < Lanes; i++) operand[i] = word_in_beat(address, Lanes, i, keyed_read_i.beat);
    if (issue.hashes) operand = keyed_read_i.operand == OperandKey ? key : value;
  end

  wlf_pipe_reg #(.T(data_t), .Enable(Pipelined)) u_operand (
    .clk_i, .d_i(operand), .q_o(keyed_operand_o)
  );

  wlf_handshake_check #(.T(chain_req_t)) u_chain_check (
    .clk_i, .off_i(clear), .valid_i(chain_valid_i), .ready_i(chain_ready_o), .data_i(chain_i)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!clear) begin
    if (chain_valid_i) goes_forwards: assert (chain_i.start <= chain_i.stop);
    if (chain_valid_i && chain_i.fresh) a_secret_is_step_0: assert (chain_i.start == 0);
    if (node_comes_i) begin
      is_a_node_address: assert (NodeSlots > 0 && node_i.kind != AdrsOts);
    end
    if (passes_i) passes_while_idle: assert (move.action == Nothing);
    if (is_reply) a_tag_names_a_slot: assert (32'(keyed_rsp_tag_i.job[5:2]) < Slots);
  end
`endif

endmodule
