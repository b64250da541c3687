// The state of wlf_thash's slots, and the choice of the next action. One action takes three
// cycles, or seven when pipelined.
//
// The chains' slots form a ring, so that they finish in order. The nodes' slots come after them.
module wlf_thash_slots import wlf_pkg::*, wlf_thash_pkg::*; #(
  parameter  int unsigned Chains    = 1,
  parameter  int unsigned Ring      = Chains,
  parameter  int unsigned NodeSlots = 1,
  parameter  bit          Checked   = 1'b0,
  parameter  bit          Pipelined = 1'b0,
  localparam int unsigned Slots     = Ring + NodeSlots,
  localparam int unsigned SlotBits  = bits_for(Slots)
) (
  input  logic                clk_i,
  input  wipe_t               wipe_i,
  // The actions that are possible. Each must stay high until its action has run.
  input  logic                chain_waits_i,
  input  logic                node_comes_i,
  input  logic                node_waits_i,
  input  logic                reply_waits_i,
  input  logic                can_issue_i,
  input  logic                can_retire_i,
  input  slot_t               chain_slot_i,    // the waiting chain's first state
  input  logic [SlotBits-1:0] reply_slot_i,
  input  target_e             reply_target_i,
  // The chosen action and its slot hold from `prepare_o` through `execute_o`, a cycle later.
  output action_e             action_o,
  output logic [SlotBits-1:0] index_o,
  output logic                key_bank_o,
  output logic                replaces_o,      // `right` counts as blank
  output logic                of_node_o,       // it allocates or fills a node's slot
  output logic                prepare_o,
  output logic                execute_o,
  output slot_t               slot_o,          // while executing
  input  job_t                job_i,           // while executing
  output logic                fault_o
);

  typedef logic [SlotBits-1:0] index_t;
  localparam bit Nodes = NodeSlots > 0, Ahead = NodeSlots > 1;

  typedef enum logic [2:0] {Survey, Choose, Prepare, Execute, Commit, Summarise, Weigh} state_e;

  typedef struct packed {
    logic   found;
    index_t index;
  } candidate_t;

  state_e state_q, state_d;
  slot_t [2**SlotBits-1:0] slots_q;
  index_t oldest_q, newest_q;  // the ring's ends: the next chain to retire, and to load
  candidate_t issuer_d, issuer_q, retiree_d, retiree_q;
  logic has_room_q, can_note_q;
  logic stale_q;  // an action other than a reply has made those four out of date

  // With two slots, a node derives its key and bitmasks while the one before it is being hashed.
  logic noted_q, noted_slot_q;    // the newest node lacks its children; and its slot
  logic filled_q, filled_slot_q;  // a node has them, and has not retired; and its slot

  function automatic index_t node_slot(logic which);
    return Nodes ? index_t'(Ring) + index_t'(Ahead && which) : '0;
  endfunction

  wire index_t noted = node_slot(noted_slot_q), filled = node_slot(filled_slot_q);
  wire has_node = Nodes && filled_q;

  function automatic index_t after(index_t index);
    return index == index_t'(Ring - 1) ? '0 : index + 1'b1;
  endfunction

  typedef struct packed {logic [2**SlotBits-1:0] free, can_issue, finished;} summary_t;

  summary_t summary_d, summary;

  always_comb begin
    summary_d = '0;
    for (int i = 0; i < Slots; i++) begin
      summary_d.free[i]      = slots_q[i].phase == Free;
      summary_d.can_issue[i] = can_issue(slots_q[i]);
      if (i >= Ring && noted_q && slots_q[i].phase == Hash) summary_d.can_issue[i] = 1'b0;
      summary_d.finished[i]  = is_finished(slots_q[i]);
    end
  end

  wlf_pipe_reg #(.T(summary_t), .Enable(Pipelined)) u_summary (
    .clk_i, .d_i(summary_d), .q_o(summary)
  );

  // The oldest work goes first, since everything else waits behind it: the node, then the ring in
  // order. No chain retires while there is a node, so the caller knows what comes next.
  always_comb begin
    issuer_d = '0;
    for (int i = Ring - 1; i >= 0; i--) begin
      if (summary.can_issue[i]) issuer_d = '{1'b1, index_t'(i)};
    end
    for (int i = Ring - 1; i >= 0; i--) begin
      if (summary.can_issue[i] && i >= int'(oldest_q)) issuer_d.index = index_t'(i);
    end
    if (Nodes && summary.can_issue[noted]) issuer_d = '{1'b1, noted};
    retiree_d = '{summary.finished[oldest_q], oldest_q};
    if (has_node) retiree_d = '{summary.finished[filled], filled};
  end

  typedef struct packed {
    action_e action;
    index_t  index;
    logic    of_node, key_bank, replaces;
  } choice_t;

  choice_t choice_d, choice;

  // The nodes share one `left`, which is free once the last node's H has gone to a hash core.
  wire notes = Nodes && node_comes_i && can_note_q && (!Ahead || can_issue_i);
  wire fills = Nodes && node_waits_i && noted_q && !filled_q;

  always_comb begin
    automatic action_e action = Nothing;
    automatic index_t index = issuer_q.index;
    if (reply_waits_i) {action, index} = {Reply, reply_slot_i};
    else if (stale_q) action = Nothing;
    else if (notes) {action, index} = {NoteNode, node_slot(!noted_slot_q)};
    else if (fills) {action, index} = {FillNode, noted};
    else if (retiree_q.found && can_retire_i) {action, index} = {Retire, retiree_q.index};
    else if (chain_waits_i && has_room_q) {action, index} = {LoadChain, newest_q};
    else if (issuer_q.found && can_issue_i) action = Issue;
    choice_d = '{
      action:    action,
      index:     index,
      of_node:   !reply_waits_i && !stale_q && (notes || fills),
      key_bank:  reply_waits_i ? reply_target_i[0] : slots_q[issuer_q.index].key_bank,
      replaces:  reply_waits_i ? slots_q[reply_slot_i].blank
               : action == LoadChain || action == FillNode && slots_q[noted].blank
    };
  end

  wlf_pipe_reg #(.T(choice_t), .Enable(Pipelined)) u_choice (.clk_i, .d_i(choice_d), .q_o(choice));

  slot_t slot_d, next_slot;

  always_comb begin
    unique case (action_o)
      LoadChain: slot_d = chain_slot_i;
      NoteNode:  slot_d = '{phase: Key, blank: 1'b1, default: '0};
      FillNode:  slot_d = filled_in(slot_o);
      Issue:     slot_d = issued(slot_o, job_i);
      Reply:     slot_d = replied(slot_o, reply_target_i);
      default:   slot_d = '0;
    endcase
  end

  wlf_pipe_reg #(.T(slot_t), .Enable(Pipelined)) u_next_slot (
    .clk_i, .d_i(slot_d), .q_o(next_slot)
  );

  wire commit = state_q == (Pipelined ? Commit : Execute);

  assign prepare_o = state_q == Prepare;
  assign execute_o = state_q == Execute;

  always_comb begin
    unique case (state_q)
      Survey:  state_d = Pipelined ? Weigh : Choose;
      Weigh:   state_d = Choose;
      Choose:  state_d = choice.action != Nothing ? Prepare : Choose;
      Prepare: state_d = Execute;
      Execute: state_d = Pipelined ? Commit : Choose;
      Commit:  state_d = Summarise;
      default: state_d = Survey;
    endcase
    if (wipe_i.active) state_d = Survey;
  end

  wlf_state #(.T(state_e), .Checked(Checked)) u_state (
    .clk_i, .d_i(state_d), .q_o(state_q), .fault_o
  );

  // A chain is in flight from its loading until its last hash is issued.
  logic [3:0] in_flight_q;
  wire finishes = next_slot.phase == Finish;

  always_ff @(posedge clk_i) begin
    issuer_q   <= issuer_d;
    retiree_q  <= retiree_d;
    has_room_q <= summary.free[newest_q] && (Ring == Chains || in_flight_q != 4'(Chains));
    can_note_q <= slots_q[noted].phase == Free || Ahead && slots_q[noted].phase == Finish;
    stale_q    <= !Pipelined && commit && action_o != Reply;
    slot_o     <= slots_q[index_o];
    if (state_q == Choose) {action_o, index_o, of_node_o, key_bank_o, replaces_o} <= choice;
    if (commit) begin
      for (int i = 0; i < Slots; i++) if (index_o == index_t'(i)) slots_q[i] <= next_slot;
      if (action_o == LoadChain) newest_q <= after(newest_q);
      if (action_o == LoadChain) in_flight_q <= in_flight_q + 4'(!finishes);
      if (action_o == Issue && finishes && !job_i.node) in_flight_q <= in_flight_q - 1'b1;
      if (action_o == NoteNode) {noted_q, noted_slot_q} <= {1'b1, !noted_slot_q};
      if (action_o == FillNode) {noted_q, filled_q, filled_slot_q} <= {2'b01, noted_slot_q};
      if (action_o == Retire && has_node) filled_q <= 1'b0;
      if (action_o == Retire && !has_node) oldest_q <= after(oldest_q);
    end
    if (wipe_i.active) begin
      {action_o, of_node_o, replaces_o} <= {LoadChain, 2'b01};
      {index_o, key_bank_o} <= wipe_i.address[SlotBits:0];
      {slots_q, oldest_q, newest_q, in_flight_q} <= '0;
      {noted_q, noted_slot_q, filled_q, filled_slot_q} <= '0;
    end
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (execute_o && !wipe_i.active) begin
    if (action_o inside {LoadChain, NoteNode}) takes_a_free_slot: assert (slot_o.phase == Free);
    if (action_o == Issue) issues_when_ready: assert (can_issue(slot_o) && can_issue_i);
    if (action_o == Retire) retires_when_finished: assert (is_finished(slot_o) && can_retire_i);
    if (action_o == Reply && reply_target_i inside {ToLeft, ToRight}) begin
      a_value_is_owed: assert (slot_o.values_owed != 0);
    end else if (action_o == Reply) a_key_is_owed: assert (slot_o.keys_owed[reply_target_i[0]]);
    keeps_to_its_chains: assert (32'(in_flight_q) <= Chains);
  end
`endif

endmodule
